"""Rosters and catalogues from CSV files and workbooks."""
