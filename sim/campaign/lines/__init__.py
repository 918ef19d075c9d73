"""Commands as one line of text: reading and writing."""
