import io
import signal
import sys

from rules_engine.cli.main import main

# Behave as other commands do under `| head`, and on a terminal that cannot show a player's name.
if hasattr(signal, "SIGPIPE"):
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")
sys.exit(main())
