"""Cards on screen and on paper. Nothing here needs Django."""
