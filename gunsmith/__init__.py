"""Gunsmith: guns for tabletop role-playing games, as cards."""

__version__ = "1.0.0"
