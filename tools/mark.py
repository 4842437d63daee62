"""Mark the homework that a class handed in.

python start.py mark OUT HANDED_IN
"""

import argparse
import logging
import os
import sys
import warnings
from pathlib import Path

from filelock import FileLock, Timeout

from course_utils.metrics.inputs import printable
from teaching import marking


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py mark", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder that `teach` wrote")
    parser.add_argument(
        "handed_in",
        type=Path,
        metavar="HANDED_IN",
        help="a folder or a ZIP: from Moodle or Canvas, or with a folder for each learner",
    )
    parser.add_argument(
        "--seconds", type=int, default=30, help="how long one notebook may run (default: 30)"
    )
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("--seconds must be 1 or more")
    out = options.out.expanduser().resolve()
    if not (out / "marking" / "source").is_dir():
        sys.exit(
            f"Stopped: {options.out} holds no homework. Give first the folder that `teach` wrote."
        )
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    programs = str(Path(sys.executable).parent)  # nbgrader looks for alembic on the PATH
    os.environ["PATH"] = os.pathsep.join([programs, os.environ.get("PATH", "")])
    # nbgrader warns of its own use of SQLAlchemy, and asyncio of each notebook that is stopped.
    warnings.filterwarnings("ignore", module="nbgrader")
    logging.getLogger("asyncio").disabled = True
    try:
        with FileLock(out / "marking" / ".lock", timeout=0):
            marking.mark(out, options.handed_in.expanduser(), options.seconds)
    except Timeout:
        sys.exit("Stopped: another window is marking in this folder. Wait for it to finish.")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to go on from here.")
    except (ValueError, OSError) as error:
        sys.exit(f"Stopped: {printable(str(error))}")


if __name__ == "__main__":
    main()
