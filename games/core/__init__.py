"""The write path: the lock, the engine's steps, notices, deadlines, timers, outages and pushes."""
