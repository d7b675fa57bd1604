"""The wheel's `rowsight` command. It stands outside the package, which is slow to import."""

import os
import signal
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "rowsight", "bin", "rowsight")
    os.environ.setdefault("ROWSIGHT_PYTHON", sys.executable)
    # Python ignores these two, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(program, ["rowsight", *sys.argv[1:]])
