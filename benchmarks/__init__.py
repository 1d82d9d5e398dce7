"""`make bench`: each figure beside its peer, in one run. docs/performance.md gives the method."""
