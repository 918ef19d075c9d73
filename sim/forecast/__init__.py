"""Batches, comparisons and advice."""
