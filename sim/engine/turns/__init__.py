"""The day, from the morning's count to the night's spoilage."""
