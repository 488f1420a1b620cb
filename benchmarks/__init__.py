"""Measurements of a real server. `python -m benchmarks --help` lists them."""
