"""What each {slot} of a verb's pattern can read and write. `base` says how."""
