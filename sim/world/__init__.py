"""The mutable state, and the ledger that accounts for every change to it."""
