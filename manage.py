#!/usr/bin/env python3
"""The `gunsmith` command, for a checkout."""

from gunsmith.cli import main

if __name__ == "__main__":
    main()
