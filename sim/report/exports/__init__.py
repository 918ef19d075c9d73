"""A run as notes and spreadsheets, in a folder that is kept up to date."""
