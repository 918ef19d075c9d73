"""Parties, their marches, and the places that they leave and found."""
