"""For a program that stays open on a folder of campaigns, as the GM's screen does."""
