"""A folder of files that are made afresh each time, unless the teacher has edited them."""

import hashlib
import json
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from course_utils.writing import write_whole

ADVICE = (
    "Left alone, because they were edited or not written by this command: {}. "
    "For a fresh copy of one, rename it and run this again."
)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def renew(
    out: Path, kind: str, makers: Mapping[str, Callable[[], str]], whole: bool = False
) -> list[str]:
    """Write each file. Return the names left alone, because someone else wrote or edited them.

    If these are the `whole` of the folder, it is done quietly, and what was written before goes.
    """
    record_file, field = out / f".{kind}.json", f"written_by_build_{kind}"
    try:
        record = dict(json.loads(record_file.read_bytes())[field])  # each file's digest, as written
    except FileNotFoundError:
        record = {}
    except (ValueError, KeyError, TypeError):
        sys.exit(f"{record_file} is not this command's record. Move it, or choose another folder.")

    def is_ours(name: str) -> bool:
        path = out / name
        if path.is_symlink() or path.is_dir():
            return False
        return not path.exists() or _digest(path.read_bytes()) == record.get(name)

    spared = []
    for name in record.keys() - makers.keys() if whole else []:
        if is_ours(name):
            (out / name).unlink(missing_ok=True)
    for name, make in makers.items():
        # Asked twice, because a teacher may save the file while its lesson is running.
        if is_ours(name) and (content := make().encode(errors="replace")) and is_ours(name):
            write_whole(out / name, content)
            record[name] = _digest(content)
            write_whole(record_file, json.dumps({field: record}, indent=1).encode())
            if not whole:
                print(f"Wrote {out / name}", flush=True)
        else:
            spared.append(name)
    return spared
