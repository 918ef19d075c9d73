"""Reading what other programs save: maps from Text Mapper and Worldographer."""
