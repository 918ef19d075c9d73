"""What the GM or the players may know of a day. Begin with `day.DayView`.

A view copies nothing from its book, and works out only what it is asked for. So it is cheap, and
holds only while that book stands at the same day.
"""
