"""A form for each command, made from its declaration, and the commands that a filled one means."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Literal, get_args, get_origin

import attrs

from sim.api.live.campaign import Standing
from sim.campaign.lines.patterns import usage_of
from sim.campaign.lines.slots.prose import typed_value
from sim.core.errors import Refusal
from sim.core.matching import fold
from sim.core.units import Money, Percent
from sim.scenario.load import read_command
from sim.scenario.model.commands import VERBS, Command
from sim.scenario.model.scenario import Policy
from sim.scenario.model.shapes import Lookup, Many, Record, Shape, Value, record
from sim.world.people.settler import ABILITIES

PARTY, EVERYONE = "the party", "everyone"
Typed = Callable[[str], list[str]]  # all that was typed under a name, blanks too

# The keys that a line's slot stands for, where they are not its name.
_SLOTS = {
    "goods": ("items", "coin"),
    "wares": ("item", "count"),
    "setting": ("key", "value"),
    "text": ("note",),
    "settlers": ("settlers.name", "settlers.count", "settlers.player"),
}
_LABELS = {
    "faces": "Dice rolled",
    "day": "On a later day",
    "dice": "Rolled amounts",
    "of": "Share of",
    "id": "Matter number",
    "player": "A player's character",
    "result": "Total rolled",
    "done": "It stands at once, at no cost",
}
_HINTS = {
    "faces": "Such as 15 4. Leave it empty, and Frontier rolls.",
    "day": "A date, or a day's number. Leave it empty for now.",
    "dice": "Such as 2d6.",
    "worth": "Only for an item that is new: what one costs, such as 2 gp.",
}
_GROUPS = {
    "goods": "Goods",
    "people": "People",
    "colony": "The colony",
    "road": "The road",
    "table": "At the table",
}


@attrs.frozen
class Field:
    key: str  # with a dot, it is of a table within the command
    label: str
    control: Literal["text", "flag", "choice", "several", "amounts", "dice"]
    names: str = ""  # the kind that completes it
    choices: tuple[str, ...] = ()
    hint: str = ""
    default: str = ""
    required: bool = False
    main: bool = False  # its line has it
    apiece: bool = False  # each name in it makes a command


@attrs.frozen
class Form:
    do: str
    group: str
    about: str
    line: str
    fields: list[Field]


@cache
def forms() -> dict[str, Form]:
    return {do: _form(kind) for do, kind in VERBS.items()}


def _form(kind: type[Command]) -> Form:
    slots = list(dict.fromkeys(re.findall(r"{(\w+)\+?}", " ".join(kind.lines))))
    main = [key for slot in slots for key in _SLOTS.get(slot, [slot])] + ["done", "secret"]
    apiece = re.findall(r"{(\w+)\+}", " ".join(kind.lines))
    fields = [
        attrs.evolve(it, main=it.required or it.key in main)
        if it.key not in apiece
        else attrs.evolve(it, main=True, apiece=True, control="several")
        for it in _fields(record(kind))
    ]
    fields.sort(key=lambda it: main.index(it.key) if it.key in main else len(main) - 2.5)
    module = kind.__module__.rpartition(".")[2]
    about, _, inventing = (kind.__doc__ or "").partition("\n\n")
    if kind.invents and (inventing := inventing.strip()):
        about += f" With `{kind.invents[0]}`, it {inventing[0].lower()}{inventing[1:]}"
    about = re.sub("`-*(.*?)`", r"“\1”", " ".join(about.split()))
    return Form(kind.do, _GROUPS.get(module, module.title()), about, usage_of(kind.do), fields)


def _fields(table: Record, prefix: str = "") -> Iterator[Field]:
    for key, (_, shape, default) in table.fields.items():
        inner = shape.each if isinstance(shape, Many) else shape
        if key == "do":
            continue
        if isinstance(inner, Record):
            yield from _fields(inner, f"{prefix}{key}.")
            continue
        value = shape.key if isinstance(shape, Lookup) else inner
        assert isinstance(value, Value), f"no form holds {key}"
        choices = get_args(value.type) if get_origin(value.type) is Literal else ()
        hint = {Money: "Such as 2 gp 5 sp.", Percent: "Such as 50%."}.get(value.type, "")
        label = _LABELS.get(key, key.replace("_", " ").capitalize())
        yield Field(
            prefix + key,
            f"Their {label.lower()}" if prefix and key in ("note", "secret") else label,
            _control(shape, value, bool(choices)),
            _kind_of_name(value),
            tuple(map(str, choices)),
            _HINTS.get(key, hint),
            str(default) if type(default) in (str, int) and default else "",
            key in table.required and not prefix,
        )


def _control(shape: Shape, value: Value, has_choices: bool) -> Any:
    if isinstance(shape, Lookup):
        return "amounts"
    if isinstance(shape, Many):
        return "dice" if value.mark == "faces" else "several"
    return "flag" if value.type is bool else "choice" if has_choices else "text"


def _kind_of_name(value: Value) -> str:
    name = re.fullmatch(r"(\w+?)(Name|OrCoin|OrKind)", getattr(value.type, "__name__", ""))
    return name[1].lower() if name else value.mark


def completions(now: Standing, form: Form) -> dict[str, list[str]]:
    """The names of each kind that the form takes."""
    lexicon, lists = now.lexicon, {}
    for field in form.fields:
        names = list(field.choices or lexicon.names.get(field.names, []))
        if names and field.control != "choice":
            first = [PARTY, *lexicon.party] if lexicon.party and field.names in _PEOPLE else []
            first = first if field.control == "several" else first[1:]
            first += [EVERYONE] if field.apiece and EVERYONE in form.line else []
            lists[field.key] = list(dict.fromkeys([*first, *sorted(names, key=fold)]))
    if form.do == "set":
        policy = [f"policy.{key}" for key in record(Policy).fields]
        lists["key"] = [*ABILITIES, "age", "traits", "trained", "player", *policy]
    return lists


_PEOPLE = ("settler", "holder")


def commands_from(now: Standing, form: Form, typed: Typed) -> list[Command]:
    """One, or one for each name in a field that is `apiece`."""
    # Some verbs are for everybody when nobody is named, which a stray click must not mean.
    if not any(text.strip() for field in form.fields for text in typed(field.key)):
        raise Refusal("Fill this in first.", where=form.fields[0].key)
    each: list[dict[str, Any]] = [{"do": form.do}]
    for field in form.fields:
        value = _value(now, field, typed)
        if field.apiece and EVERYONE in form.line and EVERYONE in map(fold, value):
            continue
        if field.required and not value:
            raise Refusal("This is needed.", where=field.key)
        if not value:
            continue
        table, _, key = field.key.rpartition(".")
        if table:
            each = [one | {table: [one.get(table, [{}])[0] | {key: value}]} for one in each]
        elif field.apiece and value[1:] and each[1:]:
            raise Refusal("Only one side can be several settlers.", where=field.key)
        else:
            each = [one | {key: it} for one in each for it in (value if field.apiece else [value])]
    return [read_command(now.today.scenario, one, now.today.day) for one in each]


def _value(now: Standing, field: Field, typed: Typed) -> Any:
    texts = [text.strip() for text in typed(field.key)]
    given = list(filter(None, texts))
    if field.control == "amounts":
        pairs = zip(texts, typed(f"{field.key}:amount"), strict=False)
        amounts = {name: amount.strip() or "1" for name, amount in pairs if name}
        if len(amounts) < len(given):
            raise Refusal("Something is named twice.", where=field.key)
        return amounts
    if field.control == "dice":
        return " ".join(given).replace(",", " ").split()
    if field.control == "several":
        party = now.lexicon.party if field.names in _PEOPLE else []
        named = (party if party and fold(text) == PARTY else [text] for text in given)
        return list(dict.fromkeys(name for names in named for name in names))
    if field.control == "flag" or not given:
        return bool(given)
    return typed_value(given[0]) if field.key == "value" else given[0]


def beside_its_field(refusal: Refusal, form: Form, typed: Typed) -> Refusal:
    """The same, with the key of the field that it is about as its `where`, if that is clear."""
    keys = [field.key for field in form.fields]
    if refusal.where in keys:
        return refusal
    what = str(refusal) if not refusal.command else refusal.what
    if found := re.match(r"(\w+)(?:\[\d+\])?(\.\w+)?[^:\n]*: ", what):
        named = [key for key in (found[1] + (found[2] or ""), found[1]) if key in keys]
        if named or found[1] in ("do", "settlers"):
            return Refusal(what[found.end() :], where="".join(named[:1]))
    quoted = [key for key in keys for text in typed(key) if text and f'"{text.strip()}"' in what]
    return Refusal(what, where="".join(quoted[:1]))
