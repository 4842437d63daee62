"""Links to the course's repository, and to Binder, which runs it."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Repository:
    path: str  # OWNER/NAME

    @classmethod
    def at(cls, address: str) -> "Repository":
        found = re.fullmatch(r"https://github\.com/([\w-]+/[\w.-]+?)(?:\.git)?/?", address)
        if not found:
            raise ValueError(f"{address!r} is not of the form https://github.com/OWNER/NAME")
        return cls(found[1])

    @property
    def address(self) -> str:
        return f"https://github.com/{self.path}"

    @property
    def download(self) -> str:
        return f"{self.address}/archive/HEAD.zip"

    def file(self, name: str) -> str:
        return f"{self.address}/blob/HEAD/{name}"

    def binder(self, lesson: str = "00_start_here") -> str:
        opening = f"urlpath=lab/tree/my_lessons/{lesson}.ipynb"
        return f"https://mybinder.org/v2/gh/{self.path}/HEAD?{opening}"
