"""Guns for the party to find: presets, varied and named, the same for the same seed."""
