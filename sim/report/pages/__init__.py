"""A run as a page that works offline."""
