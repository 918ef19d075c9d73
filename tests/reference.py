"""The tables of docs/events.md, made from the declarations. Run this file to bring them up to date.

Each stands in the page between `<!-- NAME -->` and `<!-- /NAME -->`, and has its maker in `TABLES`.
"""

import sys
from itertools import groupby
from pathlib import Path

from sim import events

PAGE = Path(__file__).parents[1] / "docs" / "events.md"


def code(name, seen):
    return f"**`{name}`**" if seen else f"`{name}`"


def event_row(kind):
    names = ", ".join(code(name, kind.seen) for name in (kind.name, *kind.also))
    fields = ", ".join(
        code(field.name.removesuffix("_"), kind.seen and field.seen)
        + ("?" if field.optional else "")
        for field in events.fields_of(kind)
    )
    called = f" ({kind.called})" if kind.called not in ("", kind.name) else ""
    return f"| {names}{called} | {fields} | {' '.join(kind.__doc__.split())} |"


def event_tables():
    """One for each module, under the first line of its docstring."""
    kinds = sorted(events.KINDS.values(), key=lambda kind: kind.__module__)
    for module, its in groupby(kinds, lambda kind: kind.__module__):
        heading = sys.modules[module].__doc__.splitlines()[0].removesuffix(".")
        rows = "\n".join(map(event_row, its))
        yield f"### {heading}\n\n| Event | Fields | Meaning |\n|---|---|---|\n{rows}"


TABLES = {"events": event_tables}


def up_to_date(page):
    for name, tables in TABLES.items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        start, end = page.index(opening), page.index(closing)
        page = "\n\n".join([page[:start] + opening, *tables(), page[end:]])
    return page


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
