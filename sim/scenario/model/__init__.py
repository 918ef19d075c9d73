"""What a scenario holds, as frozen classes."""
