"""One character's exact odds: at a day's `work`, or at a `market`."""
