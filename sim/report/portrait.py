"""Who somebody is: their age, household, want, ties and memories, whether they are here or gone."""

from collections.abc import Iterator
from typing import Any

import attrs

from sim import events
from sim.events import wants
from sim.log.run import Run
from sim.report.terminal.rows import Paragraph, Printed, Row
from sim.report.text.folk import span, wish_of
from sim.report.text.story import line_of
from sim.report.text.terms import Terms
from sim.report.text.today.people import age_of, housemates, means, occupation, trades, warned
from sim.report.text.words import (
    capital,
    counted,
    flagged,
    introduce,
    listed,
    marked,
    plural,
    sentence,
)
from sim.scenario.model import ties
from sim.views.day import DayView
from sim.views.settler import GoneView, SettlerView, Tie

MARGIN = 11
_CALLED = {
    ties.LOST: "Was wed to {}",
    ties.CREDITOR: "In debt to {}",
    ties.DEBTOR: "Is owed by {}",
    ties.SAVIOUR: "Owes a life to {}",
    ties.SAVED: "Saved the life of {}",
}
_FAMILY = (ties.PARENT, ties.SIBLING, ties.CHILD)
_ORDER = (ties.PARTNER, ties.LOST, ties.SAVIOUR, ties.SAVED, ties.FRIEND, ties.RIVAL)


@attrs.frozen
class Portrait:
    name: str
    age: int | None  # at the end, for somebody who is gone
    fate: str | None  # `died`, `left`, or for players `gone`
    household: list[str]  # the others of it
    wants: str | None
    ties: list[dict[str, Any]]  # `to`, `kind`, `since`, `because`, `secret`
    remembers: list[dict[str, Any]]  # `day`, `by`, `deed`, `kind`
    headline: str
    sections: dict[str, list[str]]

    def as_json(self) -> dict[str, Any]:
        return attrs.asdict(self)

    def printed(self) -> Iterator[Printed]:
        yield Row(self.headline, bold=True)
        for heading, lines in self.sections.items():
            for nth, line in enumerate(lines):
                yield Paragraph(line, ("" if nth else heading).ljust(MARGIN), MARGIN + 2)


def portrait(run: Run, today: DayView, name: str) -> Portrait:
    person, terms = today.colony.everyone[name], Terms.of(today.scenario)
    here = person if isinstance(person, SettlerView) else None
    hushed = _gone_in_secret(run, today, [name, *(tie.to for tie in person.ties)])
    sections = {"Life": [marked(" ".join(_life(today, person)), name in hushed)]}
    if here:
        sections["Home"] = [" ".join(_home(today, here))]
    sections["Wants" if here else "Wanted"] = [" ".join(_want(today, person))]
    sections["Family"] = [" ".join(_family(today, person, hushed))]
    sections["Ties"] = [_tie(today, person, tie, hushed) for tie in _in_order(person.ties)]
    if here:
        sections["Remembers"] = [
            f"{terms.date(it.day)}: {it.deed}{'' if it.kind else ' (a wrong)'}."
            for it in here.memories
        ]
        sections["Known for"] = _remembered_by(today, name)
        sections["Today"] = [] if here.player else [" ".join(filter(None, _today(today, here)))]
    if name not in today.colony.unseen:  # or else the headline warns of it all
        sections = {key: [warned(today, it) for it in lines] for key, lines in sections.items()}
    return Portrait(
        name=name,
        age=age_of(today, person),
        fate=None if isinstance(person, SettlerView) else person.fate,
        household=[each.name for each in housemates(today, here)] if here else [],
        wants=wish_of(terms, person) or None,
        ties=[tie._asdict() for tie in person.ties],
        remembers=[memory._asdict() for memory in here.memories] if here else [],
        headline=flagged(_headline(today, person), name in today.colony.unseen),
        sections={heading: lines for heading, lines in sections.items() if any(lines)},
    )


def _gone_in_secret(run: Run, today: DayView, names: list[str]) -> set[str]:
    """Those of them whose fate the GM must not read out. Only its event says so."""
    if today.players:
        return set()
    days = {person.fate_day for person in today.colony.gone if person.name in names}
    kinds = {events.Died.name, events.Left.name}
    fates = (entry for day in days for entry in run.events(day, day, kinds=kinds))
    return {entry["who"] for entry in fates if entry.get("secret")}


def _headline(today: DayView, person: SettlerView | GoneView) -> str:
    terms, age = Terms.of(today.scenario), age_of(today, person)
    if isinstance(person, GoneView):
        return f"{person.name} ({person.fate})"
    if person.player:
        text = f"{person.name}, a player's character"
    elif person.child:
        traits = person.traits if age else []
        text = introduce(person.name, traits, ["child" if age else "baby"]).rstrip(",")
    else:
        text = introduce(person.name, person.traits, trades(terms, person.trained)).rstrip(",")
    return f"{text}, aged {age}" if age else text


def _life(today: DayView, person: SettlerView | GoneView) -> Iterator[str]:
    terms, arrived = Terms.of(today.scenario), person.arrived
    if arrived and person.born_on == arrived:
        yield f"Born in the colony on {terms.date(arrived)}."
    elif arrived:
        yield f"Came on {terms.date(arrived)}."
    else:
        yield "One of the founders."
    if isinstance(person, GoneView):
        yield _end(today, person)


def _end(today: DayView, person: GoneView) -> str:
    terms, age = Terms.of(today.scenario), age_of(today, person)
    when = f"On {terms.date(person.fate_day)}"
    if person.fate == "died":
        died = events.Died(who=person.name, cause=person.cause, age=age, day=person.fate_day)
        heir = f" {person.heir} was the heir." if person.heir else ""
        return f"{when}, {line_of(terms, [died]).clause}{heir}"
    if person.fate != "left":
        return f"{when}, {person.name} was gone."
    if person.went_with:
        return f"{when}, {person.name} left for good with {person.went_with}."
    left = events.Left(who=person.name, cause=person.cause, arrears=0, day=person.fate_day)
    return f"{when}, {line_of(terms, [left]).clause}"


def _home(today: DayView, person: SettlerView) -> Iterator[str]:
    terms, place = Terms.of(today.scenario), today.colony.place_of(person)
    mates = housemates(today, person)
    company = f"with {listed(each.name for each in mates)}" if mates else "alone"
    where = f" at {place.name}" if place.key and place.settled else ""
    rough = place.settled and not (person.housed or person.away)
    if mates or not person.player:
        yield f"Lives {company}{where}{', with no roof' if rough else ''}."
    if person.away or not place.settled:
        yield "Is away just now." if person.away else "Is on the road just now."
    for each in today.colony.settlers:
        if each.due_with and person.name in (each.name, each.due_with):
            due = f", due about {terms.near(each.due_on, today.day)}" if each.due_on else ""
            yield f"A child is on the way{due}."


def _want(today: DayView, person: SettlerView | GoneView) -> Iterator[str]:
    terms = Terms.of(today.scenario)
    if not person.want:
        return
    text = capital(wish_of(terms, person))
    if isinstance(person, GoneView):
        yield f"{text}."
        return
    waited = span(terms, today.day - person.wanted_on)
    yield f"{text}, for {waited} now." if waited else f"{text}."
    if not today.players and (progress := _progress(today, person)):
        yield progress


def _progress(today: DayView, person: SettlerView) -> str:
    """How far they have got, or what stands in the way."""
    terms, scenario = Terms.of(today.scenario), today.scenario
    kind, subject = wants.parts(person.want)
    other = today.colony.everyone.get(subject)
    if kind == wants.THING:
        lines = [name for name, line in scenario.budget.items() if _buys(today, line.buys, subject)]
        saved, cost = max((person.pots.get(n, 0) for n in lines), default=0), terms.worth(subject)
        if saved >= cost:
            return "Has the money, and is waiting for one to be had."
        return f"Has put by {terms.money(saved) if saved else 'nothing'} of {terms.money(cost)}."
    if kind == wants.DEBT and (owed := person.owes.get(subject, 0) if subject else person.arrears):
        return f"Still owes {terms.money(owed)}."
    if kind == wants.TRADE and not person.child:
        needed = scenario.rules.people.learn_days * (1 + len(person.trained))
        return f"Has had {person.practice.get(subject, 0)} of {counted(needed, 'day')} of practice."
    if kind == wants.OUTDO and isinstance(other, SettlerView) and other.wealth > person.wealth:
        return f"Is {terms.money(other.wealth - person.wealth)} behind."
    if kind == wants.REPAY and isinstance(other, SettlerView) and other.player:
        return f"{subject} has only to ask."
    if kind == wants.PARTNER and isinstance(other, SettlerView):
        if other.want == f"{kind}:{person.name}":
            return f"{subject} wants the same."
        if other.want.startswith(f"{kind}:"):
            return f"But {subject} is courting {wants.parts(other.want)[1]}."
    return ""


def _buys(today: DayView, buys: tuple[str, ...], item: str) -> bool:
    spec = today.scenario.items.get(item)
    return item in buys or (spec is not None and spec.kind in buys)


def _family(today: DayView, person: SettlerView | GoneView, hushed: set[str]) -> Iterator[str]:
    """Kin with whom they came or were born. Any other tie of blood has a story, and is told so."""
    for kind in _FAMILY:
        kin = [today.colony.everyone.get(t.to) for t in person.ties if t.kind == kind if _plain(t)]
        known = sorted(filter(None, kin), key=lambda each: (each.born_on, each.name))
        if names := [_noting(each.name, _state(today, each)) for each in known]:
            text = f"{capital(plural(kind) if names[1:] else kind)}: {listed(names)}"
            yield marked(text, any(each.name in hushed for each in known))


def _noting(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text


def _plain(tie: Tie) -> bool:
    return tie.kind in _FAMILY and tie.because in ("", ties.OF_OLD) and not tie.secret


def _state(today: DayView, person: SettlerView | GoneView) -> str:
    if isinstance(person, GoneView):
        return f"{person.fate} in {Terms.of(today.scenario).date_of(person.fate_day).year_name}"
    return "" if person.age is None else str(person.age or "a baby")


def _in_order(held: list[Tie]) -> list[Tie]:
    def rank(tie: Tie) -> tuple[int, int, str]:
        return _ORDER.index(tie.kind) if tie.kind in _ORDER else len(_ORDER), tie.since, tie.to

    return sorted((tie for tie in held if not _plain(tie)), key=rank)


def _tie(today: DayView, person: SettlerView | GoneView, tie: Tie, hushed: set[str]) -> str:
    terms, other = Terms.of(today.scenario), today.colony.everyone.get(tie.to)
    text = _CALLED.get(tie.kind, f"{capital(tie.kind)}: {{}}").format(tie.to)
    if isinstance(other, GoneView):
        text = _noting(text, _state(today, other))
    elif other is not None and isinstance(person, SettlerView):
        owed = person.owes.get(tie.to, 0) if tie.kind == ties.CREDITOR else 0
        owed = other.owes.get(person.name, 0) if tie.kind == ties.DEBTOR else owed
        text = _noting(text, terms.money(owed) if owed else "")
    if tie.because == ties.OF_OLD:
        text += ", from before the colony."
    else:
        text += f", {'on' if tie.kind in (ties.LOST, ties.SAVED) else 'since'} "
        text += f"{terms.date(tie.since)}."
        text += f" {sentence(tie.because, tuple(today.colony.everyone))}" if tie.because else ""
    return marked(text, tie.secret or tie.to in hushed)


def _remembered_by(today: DayView, name: str) -> list[str]:
    """For a player's character: who remembers what."""
    terms, deeds = Terms.of(today.scenario), dict[tuple[int, str, bool], list[str]]()
    for each in today.colony.settlers:
        for it in each.memories:
            if it.by == name:
                deeds.setdefault((it.day, it.deed, it.kind), []).append(each.name)
    return [
        f"{terms.date(day)}: {deed} ({'remembered' if kind else 'resented'} by "
        f"{listed(sorted(names))})."
        for (day, deed, kind), names in sorted(deeds.items())
    ]


def _today(today: DayView, person: SettlerView) -> Iterator[str]:
    terms = Terms.of(today.scenario)

    def unnamed(text: str) -> str:
        return capital(text.removeprefix(f"{person.name} "))

    if person.ailment:
        yield f"Is laid up with {terms.ailment(person.ailment)}."
    elif not person.child and not person.away:
        yield unnamed(occupation(terms, person))
    if person.hungry:
        yield f"Is {counted(person.hungry, 'day')} behind on food."
    if person.restless:
        yield "Talks of leaving."
    if not person.child or person.pack:
        yield unnamed(means(terms, person))
