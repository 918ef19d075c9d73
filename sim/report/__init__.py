"""Briefings, stories, pages and exports, all from the log."""
