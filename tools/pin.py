"""Write constraints.txt, and check that the course and its tests have wheels on each system.

    python tools/pin.py           take the newest versions that fit, then check
    python tools/pin.py --check   only check

It needs uv, from the `dev` extra, which can resolve for a system other than its own.
"""

import argparse
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
SYSTEMS = [
    f"{processor}-{system}"
    for system in ("manylinux_2_28", "apple-darwin", "pc-windows-msvc")
    for processor in ("x86_64", "aarch64")
]
UNSUPPORTED = [("aarch64-pc-windows-msvc", "3.11")]  # PyYAML has no wheel for it
# Later versions, or what they depend on, lack wheels for Intel Macs or for Windows on ARM.
CAPS = ["argon2-cffi-bindings<=25.1.0", "nbconvert<=7.17.2"]


def resolve(constraints: Path, *options: str) -> str:
    command = ["uv", "pip", "compile", "pyproject.toml", "--only-binary=:all:"]
    command += ["--no-annotate", "--no-header", "--quiet", "-c", str(constraints), *options]
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(f"No set of wheels fits {' '.join(options)}. Add a cap to CAPS in {__file__}.")
    return result.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    pins = ROOT / "constraints.txt"
    if not parser.parse_args().check:
        with tempfile.TemporaryDirectory() as folder:
            caps = Path(folder) / "caps.txt"
            caps.write_text("\n".join(CAPS))
            versions = resolve(
                caps, "--universal", "--all-extras", f"--python-version={PYTHONS[0]}"
            )
        pins.write_text(f"# Written by tools/pin.py.\n{versions}")
    for system, python in product(SYSTEMS, PYTHONS):
        if (system, python) not in UNSUPPORTED:
            resolve(
                pins, "--extra=test", f"--python-platform={system}", f"--python-version={python}"
            )
            print(f"{system}, Python {python}: every pin has a wheel")


if __name__ == "__main__":
    main()
