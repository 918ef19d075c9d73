"""Matters in play: how they arise, are settled, and lead to others."""
