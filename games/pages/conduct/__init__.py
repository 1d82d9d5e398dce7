"""Reports, warnings, hidden posts and the log of host acts."""
