"""Plain data on one line, as it is typed after an equals sign."""

import json
from typing import Any


def as_typed(value: Any) -> str:
    """Text as it is, and anything else as TOML."""
    return value if isinstance(value, str) else as_toml(value)


def as_toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{toml_key(str(key))}={as_toml(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    # JSON's strings, numbers and flags are TOML's too, but for the one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def toml_key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else as_toml(key)
