"""What each of the GM's commands does."""
