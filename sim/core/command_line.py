"""Commands for the GM to paste."""

import os
import re
import shlex


def command(*words: object) -> str:
    """A `frontier` command, quoted for this system's shell."""
    return " ".join(["frontier", *map(quoted, words)])


def quoted(thing: object) -> str:
    word = str(thing)
    if os.name != "nt":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w./\\:=%+-]+", word) else '"{}"'.format(word.replace('"', '""'))
