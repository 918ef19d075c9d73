"""TOML and spreadsheets to frozen classes, with errors that name the place."""
