"""English: the words for any name, a scenario's own terms, and events as a story."""
