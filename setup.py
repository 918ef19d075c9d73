"""Compiles the hot core with mypyc where it can. All other settings are in pyproject.toml.

The same modules run as plain Python without it. FRONTIER_COMPILE=0 skips compiling, and
FRONTIER_COMPILE=1 makes a failure to compile an error.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

# The rules' numbers are read by their annotations, which compiling erases. The others are not hot.
PLAIN = {"__init__", "numbers", "fields", "timetable", "game", "commands"}
PACKAGES = ("rules", "world", "agents", "engine")
SMALL = ("core/dice", "core/hexes", "core/units", "events/reasons", "events/wants")
HOT_CORE = [f"sim/{name}.py" for name in SMALL] + [
    path.as_posix()
    for package in PACKAGES
    for path in sorted(Path("sim", package).rglob("*.py"))
    if not PLAIN & {path.stem, path.parent.name}
]
QUICK_BUILD = {"opt_level": "2", "debug_level": "0"}  # and what it makes is no slower
CHOICE = os.environ.get("FRONTIER_COMPILE")


def do_without(error: BaseException) -> None:
    if CHOICE == "1":
        raise error
    print(f"Frontier will run as plain Python. It could not be compiled: {error}")


class BuildAllOrNothing(build_ext):
    """Each compiled module is a stub for one shared library, so a part of them is of no use."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            do_without(error)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


def extensions() -> list[Extension]:
    # Code that is being edited is never compiled, so it can never be stale.
    if CHOICE == "0" or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    try:
        from mypyc.build import mypycify

        return mypycify([*flags, *HOT_CORE], group_name="sim.compiled", **QUICK_BUILD)
    except (Exception, SystemExit) as error:  # mypyc exits on what it cannot translate
        do_without(error)
        return []


setup(
    packages=[*find_packages(include=["sim*"]), "sim.shipped"],
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildAllOrNothing},
)
