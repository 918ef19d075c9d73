"""A forecast as text and as a page."""
