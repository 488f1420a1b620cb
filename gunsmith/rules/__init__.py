"""The games: pure functions and value types, with no Django and no I/O."""
