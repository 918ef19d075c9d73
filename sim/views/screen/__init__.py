"""The GM's screen: from a run's log to the days as the players know them.

Only events and fields that are declared as seen pass it. Behind it is kept what each secret did,
so that every figure in front can be worked out from what the players know.
"""
