"""A stall, odds and a scenario, laid out in columns for a terminal."""
