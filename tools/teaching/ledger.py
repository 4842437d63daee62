"""What is remembered of each hand-in from one run of `mark` to the next."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course_utils.writing import write_whole

from .names import is_called
from .sheet import Key
from .submissions import Submission, digest_of


@dataclass
class Entry:
    """It stays when its file does not, so a later batch adds to the sheet."""

    name: str
    homework: str
    id: str = ""
    work: str = ""  # a digest of their cells
    tests: str = ""  # and of what marked them
    fault: str = ""
    doubt: str = ""  # that it is the learner's own
    learner: str = ""  # the name that was typed
    automatic: str = ""  # its marks, if it has any
    replaced: str = ""  # the same, of the work that it replaced
    seen: list[str] = field(
        default_factory=list
    )  # the digest of each version, in the order that they came
    unused: str = ""  # why the latest file did not take its place

    def is_not(self, learner: str) -> bool:
        """Whether this row, with a name such as `late`, belongs to someone else."""
        typed = {self.learner, learner}
        return len(typed - {""}) == 2 and not any(is_called(self.name, each) for each in typed)

    def why_not(self, submission: Submission) -> str:
        """Marks that stand give way only to work that was plainly meant to replace them."""
        if not self.automatic or (submission.work == self.work and not submission.fault):
            return ""
        if submission.fault:
            return submission.fault
        if submission.work in self.seen[: self.seen.index(self.work)]:
            return "It is an earlier version."
        return (
            ""
            if submission.is_alone
            else "It came with another homework. To mark it, give it by itself."
        )

    @property
    def student(self) -> str:
        """The name as it can stand in a file's."""
        safe = re.sub(r"[^\w .,()-]|^\W|\W$", lambda m: ")" if m[0] == ")" else "_", self.name)[:60]
        return safe if safe == self.name else f"{safe}-{digest_of(self.name)[:6]}"


class Ledger(dict[Key, Entry]):
    def __init__(self, path: Path) -> None:
        saved = json.loads(path.read_bytes())["hand_ins"] if path.exists() else []
        super().__init__({(each["name"], each["homework"]): Entry(**each) for each in saved})
        self.path = path

    def save(self) -> None:
        write_whole(
            self.path, json.dumps({"format": 1, "hand_ins": [*map(asdict, self.values())]}).encode()
        )

    def entry(self, submission: Submission) -> Entry:
        """Of two learners with one name, each keeps the row that they first had."""
        name, id = submission.name, submission.id
        work = submission.assignment.name if submission.assignment else ""
        if id and (known := [e for e in self.values() if (e.id, e.homework) == (id, work)]):
            return known[0]
        if id and (name, work) in self and self[name, work].id:
            name = f"{name} ({id})"
        if (before := self.get((name, work))) and not id and before.is_not(submission.learner):
            name = f"{name} ({submission.learner})"
        return self.setdefault((name, work), Entry(name, work, id))
