"""The day's turns and everything with a timetable."""
