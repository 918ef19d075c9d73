"""The colony's history, sifted from its events: headlines, years, threads, lives and the recap."""
