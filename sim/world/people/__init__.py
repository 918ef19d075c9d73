"""A settler's state, and reading their ties and their lot."""
