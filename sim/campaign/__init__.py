"""A run that the GM keeps going: advance, record, update, rewind."""
