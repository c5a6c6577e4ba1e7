"""Runs before a student's program, so that it prints as it would on a terminal."""
import _signal
import atexit
import os
import sys
import time

sys.path += [os.path.abspath(p) for p in os.environ.get("LIFECHECK_MODULES", "").split(os.pathsep) if p]
# The stand-ins come first: Python's own turtle is there even where it cannot be imported.
sys.path.insert(0, os.path.join(os.path.dirname(os.path.dirname(__file__)), "modules"))
sys.stdout.reconfigure(line_buffering=True)


def flush(*_, out=sys.stdout):
    """Keeps a last line with no newline, if the program stalls after it."""
    try:
        out.flush()
        # A write for each line must not cost a chatty program its CPU time.
        if out.line_buffering and time.process_time() > 0.3 and os.environ.get("LIFECHECK_MAY_BUFFER"):
            out.reconfigure(line_buffering=False)
    except (RuntimeError, ValueError, OSError):
        pass


if hasattr(_signal, "setitimer"):
    _signal.signal(_signal.SIGALRM, flush)
    _signal.setitimer(_signal.ITIMER_REAL, 0.1, 0.1)
    atexit.register(_signal.setitimer, _signal.ITIMER_REAL, 0)
