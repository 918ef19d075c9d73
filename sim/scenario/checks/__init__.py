"""What does not fit together in a scenario, and what cannot work in play."""
