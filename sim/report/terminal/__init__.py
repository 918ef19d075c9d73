"""What the look-ups and `check` print, laid out for a terminal."""
