"""Gunsmith: guns for tabletop role-playing games, as cards."""
