"""The event log: writing, reading and replay. Knows no rules."""
