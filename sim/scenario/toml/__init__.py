"""From TOML files and settings to the model, with faults that name their line."""
