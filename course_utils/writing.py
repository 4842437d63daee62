"""Writing a file whole or not at all."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

DRAFTS = ".*.course-draft"  # what a write that was killed leaves behind


def write_whole(path: Path, content: bytes, like: Path | None = None) -> None:
    """It is as private as the file that it replaces, or as the file that it is `like`."""
    path = path.resolve()  # a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFTS.replace("*", uuid4().hex))
    try:
        with draft.open("xb") as file:
            if (model := like or path).exists():  # first, so that the draft is never open to others
                shutil.copymode(model, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
