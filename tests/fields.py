"""Looking at two worlds field by field, as their classes declare them."""

from contextlib import contextmanager
from unittest import mock

import attr

from sim.core.dice import Dice
from sim.world import fields, saving
from sim.world.map.atlas import Atlas
from sim.world.places.jobs import Work
from sim.world.places.place import Conditions


def things(world):
    gone = [(f"settler:{name}", fate) for name, fate in world.gone.items()]
    return {(entity, type(thing)): thing for entity, thing in [*saving.entities(world), *gone]}


def plain(value):
    """What two worlds can agree on: things go by their names, and empty entries do not count."""
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items() if part}
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    if isinstance(value, Conditions):
        return attr.astuple(value)
    if isinstance(value, Work):
        jobs = {name: (job.sky, job.built, job.walk, job.far) for name, job in value.jobs.items()}
        return jobs, [(item.name, level) for _, item, level in value.wanted]
    if isinstance(value, Atlas):
        return value.seed
    if isinstance(value, Dice):
        return value.address
    return value if isinstance(value, int | str) else getattr(value, "name", type(value))


def unlike(one, other):
    """The saved and worked-out fields in which two worlds differ."""
    ours, theirs = things(one), things(other)
    assert ours.keys() == theirs.keys()
    return [
        f"{entity} {field.name}"
        for (entity, kind), thing in ours.items()
        for field in fields.fields_of(kind)
        if field.keeping != "scratch"
        and plain(getattr(thing, field.name)) != plain(getattr(theirs[entity, kind], field.name))
    ]


@contextmanager
def marked(kind, name, keeping):
    """As if that field were declared otherwise."""
    real = fields.fields_of

    def fields_of(of):
        return [
            f._replace(keeping=keeping) if (of, f.name) == (kind, name) else f for f in real(of)
        ]

    def forget():
        saving._reader.cache_clear()
        saving._gathered.cache_clear()

    forget()
    try:
        with mock.patch.object(fields, "fields_of", fields_of):
            yield
    finally:
        forget()
