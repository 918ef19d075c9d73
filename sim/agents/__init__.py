"""What a settler or the colony wants to do, and why. Reads state, never writes it."""
