"""One package a ruleset. `gunsmith.rules.registry` lists them."""
