"""What the GM or the players may know of a day."""
