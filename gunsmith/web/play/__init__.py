"""Play at the table."""
