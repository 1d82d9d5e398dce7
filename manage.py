#!/usr/bin/env python
"""The same as the installed `mafiasite` command."""

from mafiasite.cli import main

if __name__ == "__main__":
    main()
