"""How things stand today, in words, from a view. `sentences` tells what happened, from events."""
