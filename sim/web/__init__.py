"""The GM's screen: a local site that calls only `sim.api`. `asking` says how to add a page."""
