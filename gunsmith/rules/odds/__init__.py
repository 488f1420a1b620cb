"""How an attack resolves: described once by each ruleset, read as exact odds or as a roll."""
