"""Ammunition, condition and turns at the table."""
