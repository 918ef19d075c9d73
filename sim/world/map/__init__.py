"""The map in play. `atlas.atlas_of` is the way in."""
