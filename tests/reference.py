"""The manual's tables, made from the declarations. Run this file to bring them up to date.

Each stands in its page between `<!-- NAME -->` and `<!-- /NAME -->`, and has its maker in `TABLES`.
"""

import re
import sys
from itertools import groupby
from pathlib import Path

import attr

import sim
from sim import events
from sim.api.recording import usage
from sim.events import reasons
from sim.report.text import reasons as worded
from sim.report.text.terms import Terms
from sim.report.text.words import capital
from sim.scenario.load import resolve
from sim.scenario.model import shapes
from sim.scenario.model.commands import Schedulable, verbs_of
from sim.world.fields import saved_fields
from sim.world.saving import CLASSES

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "events.md"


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


def remarks(kind):
    """The comment beside each field of a class. A compiled build has its source beside it."""
    source = Path(sim.__file__).parents[1].joinpath(*kind.__module__.split(".")).with_suffix(".py")
    body = re.search(rf"(?ms)^class {kind.__name__}\b.*?(?=^\S|\Z)", source.read_text("utf-8"))[0]
    return dict(re.findall(r"(?m)^    (\w+): .*?  # (.*)", body))


def value_keys(kind):
    said = remarks(kind)
    for field in saved_fields(kind):
        spread = isinstance(attr.fields_dict(kind)[field.name].default, attr.Factory)
        key = code(field.name + (":" if spread else ""), field.seen)
        yield f"{key} ({said[field.name]})" if field.name in said else key


def value_table():
    rows, listed = ["| Entity | Of | Keys |", "|---|---|---|"], set()
    for entity, kinds in CLASSES.items():
        name = entity if entity in ("colony", "map") else f"{entity}:NAME"
        for kind in kinds:
            keys = "As above" if kind in listed else ", ".join(value_keys(kind))
            rows.append(f"| `{name}` | {kind.__name__} | {keys} |")
            listed.add(kind)
    yield "\n".join(rows)


def reason_table():
    terms = Terms.of(resolve({"name": "Core"}))
    rows = ["| Reason | Told as |", "|---|---|"]
    examples = {"laid_up": "fever", "will_rot": "provender", "building": "cabin"}
    examples |= {"short_of": "axe", "for_sale": "goods", "post": "inn"}
    for reason in worded._BECAUSE:
        logged = reasons.about(reason, examples[reason]) if reason in examples else reason
        rows.append(f"| `{logged}` | {worded.reason_for(terms, logged)} |")
    yield "\n".join(rows)


def line_table():
    rows = ["| `{}` | {} |".format(line.replace("|", r"\|"), does) for line, does in usage()]
    yield "\n".join(["| Line | Does |", "|---|---|", *rows])


def verb_table():
    rows = ["| `do` | Needs | May have |", "|---|---|---|"]
    for do, kind in verbs_of(Schedulable).items():
        shape = shapes.record(kind)
        own = [key for key in shape.fields if key not in ("do", "day", "note", "secret")]
        needs = ", ".join(f"`{key}`" for key in shape.required)
        others = ", ".join(f"`{key}`" for key in own if key not in shape.required)
        rows.append(" ".join(f"| `{do}` | {needs} | {others} |".split()))
    yield "\n".join(rows)


def secret_table():
    rows = [f"| `{do}` | {capital(kind.shows)} |" for do, kind in verbs_of(Schedulable).items()]
    yield "\n".join(["| A secret | Players will see |", "|---|---|", *rows])


TABLES = {
    "events": event_tables,
    "reasons": reason_table,
    "values": value_table,
    "secrets": secret_table,
    "lines": line_table,
    "verbs": verb_table,
}


def up_to_date(page):
    for name, tables in TABLES.items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        if opening not in page:
            continue
        start, end = page.index(opening), page.index(closing)
        page = "\n\n".join([page[:start] + opening, *tables(), page[end:]])
    return page


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(up_to_date(page.read_text(encoding="utf-8")), encoding="utf-8")
