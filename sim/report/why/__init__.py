"""The chain of causes behind a settler's fate."""
