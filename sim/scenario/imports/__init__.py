"""Reading what other programs save: the maps and the calendars that a GM already has."""
