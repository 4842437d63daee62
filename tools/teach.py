"""Write everything that a teacher needs: lessons to hand out, slides, keys and homework.

python start.py teach OUT [--lessons 0-5]
"""

import argparse
import secrets
import sys
from pathlib import Path

import blocks
from course_utils.workspace import copying, updating
from teaching import assignments, gradebook, keys, own_cases, slides, written

CONTENTS = """
Your files are in {out}
  lessons/   to hand out: no outputs, and every answer folded away
  slides/    open one in a browser
  keys/      for you alone: each lesson solved, notes on teaching it, and the quizzes' answers
  homework/  to hand out: each deals every learner a job of their own
  marking/   for you alone: the homeworks solved, as an nbgrader course
docs/teaching.md has the class plans, and docs/grading.md shows how to mark."""


def write(options: argparse.Namespace) -> list[str]:
    """Give the files that were left alone, because someone had edited them."""
    out, handout = options.out, options.out / "lessons"
    names = (
        copying.lessons_of(handout) if options.lessons is None else copying.choose(options.lessons)
    )
    sources = [blocks.read(Path(name).stem) for name in names]
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    numbers = [int(name[:2]) for name in names]
    assignments.build(out / "marking", seed, numbers, own_cases.from_options(options))
    for line in copying.depending(names):
        print(line)
    copying.copy_lessons(handout, options.lessons)
    if updating.outdated(handout):
        print(f'To bring in corrected lessons, run: python start.py update "{handout}"')
    spared = {
        "homework": written.renew(
            out / "homework", "homework", gradebook.handouts(out / "marking")
        ),
        "slides": slides.build(out / "slides", sources),
        "keys": keys.build(out / "keys", sources),
    }
    return [f"{folder}/{name}" for folder, names in spared.items() for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py teach", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a folder that learners cannot read")
    parser.add_argument("--lessons", metavar="N", help="only these, such as 0-5,15")
    parser.add_argument(
        "--seed",
        type=assignments.whole_number,
        help="for the homeworks' jobs (default: a random one)",
    )
    own_cases.add_options(parser)
    options = parser.parse_args()
    options.out = options.out.expanduser()
    try:
        spared = write(options)
    except (ValueError, OSError) as error:
        sys.exit(f"Stopped: {error}")
    print(CONTENTS.format(out=options.out))
    if spared:
        sys.exit(written.ADVICE.format(", ".join(spared)))


if __name__ == "__main__":
    main()
