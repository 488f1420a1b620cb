"""Odds and comparison."""
