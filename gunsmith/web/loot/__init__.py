"""Random loot."""
