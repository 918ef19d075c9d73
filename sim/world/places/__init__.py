"""A place, and what it has: land, buildings, markets, jobs and a journey."""
