"""What to read aloud when the party comes home. It is made only from what the players may know."""

from collections import Counter

import attrs

from sim import events
from sim.log.packing import Scroll
from sim.report.following import Passing
from sim.report.saga.beats import Beat
from sim.report.saga.kin import nearest
from sim.report.saga.rumours import TALK, gossips, rumours
from sim.report.saga.stakes import stakes, topic
from sim.report.saga.wording import gist, in_full, led_by, lowered, some_of
from sim.report.text.story import line_of
from sim.report.text.terms import Terms, days_between
from sim.report.text.today.matters import by_urgency
from sim.report.text.today.people import vanished
from sim.report.text.today.standing import repairs
from sim.report.text.words import an, capital, listed, plural, stopped, verb_for, with_verb
from sim.scenario.model import ties
from sim.views.day import DayView
from sim.world.goods import SETTLER

TOLD, DEEDS = 5, 3  # things that befell the colony, and things that the players did
LONG_AGO = 300  # days, from which a month alone could be taken for that of another year
GRAVE = 6  # stakes that are never left out, if there are not too many of them
_INSTEAD = {"Days later": "Soon after", "Then": "Later"}  # of the same lead twice running


@attrs.frozen
class Recap:
    since: int  # the first day that it tells of
    day: int
    heading: str
    text: str
    rumours: tuple[str, ...]  # as many as a die has faces, if there are enough
    colony: str  # its name, as the players know it


class Talk:
    """All that the players might be told of, and when they were away."""

    def __init__(self) -> None:
        self.beats: Scroll[Beat] = Scroll()
        self.absences = _Absences()

    def follow(self, day: Passing) -> None:
        self.beats.add(day.today.day, day.beats)
        self.absences.see(day.today)


def recap_of(today: DayView, past: Talk, since: int | None) -> Recap:
    """Of the players' days. With no `since`, it is from when the party last left."""
    terms, left = Terms.of(today.scenario), past.absences.last(today) if since is None else None
    if since is None:
        since = min(today.since, today.day) if left is None else left
    beats = list(past.beats.since(since - TALK))
    # What befell on the day that they left, they saw for themselves.
    news = [it for it in beats if it.day >= since + (left is not None and not it.deed)]
    raised = {it.event.id: it for it in beats if isinstance(it.event, events.MatterRaised)}
    news = _with_the_dead_together(terms, news)
    chosen = _chosen(today, news)
    told = _happenings(today, chosen, raised, since, away=left is not None)
    told += [vanished(today, since), *_changes(today, news, chosen)]
    text = " ".join(filter(None, [*told, *_deeds(today, news), *_today(today)]))
    heading = f"{today.scenario.name}, {terms.span(since, today.day, today.day)}"
    talk = tuple(rumours(today, beats, chosen))
    return Recap(since, today.day, heading, text, talk, today.scenario.name)


class _Absences:
    """Each player's character's latest time away from home."""

    def __init__(self) -> None:
        self._out: dict[str, bool] = {}
        self._left: dict[str, int] = {}
        self._back: dict[str, int | None] = {}

    def see(self, today: DayView) -> None:
        for person in today.colony.settlers:
            if person.player:
                name, out = person.name, bool(person.away or person.place)
                was_out = self._out.get(name, out and today.day > 0)
                if out and not was_out:
                    self._left[name], self._back[name] = today.day, None
                elif was_out and not out:
                    self._back[name] = today.day
                self._out[name] = out

    def last(self, today: DayView) -> int | None:
        """If some went ahead and all came home together, it is from when the first set out.

        The journey of one who is no more counts only while people would still speak of it.
        """
        party = {person.name for person in today.colony.settlers if person.player}
        lately = (
            min([today.since, *(self._left[name] for name in party & self._left.keys())]) - TALK
        )
        left = {name: day for name, day in self._left.items() if name in party or day >= lately}
        if not left:
            return None
        back = self._back[max(left, key=left.__getitem__)]
        return min(day for name, day in left.items() if self._back[name] == back)


def _happenings(
    today: DayView, chosen: list[Beat], raised: dict[int, Beat], since: int, away: bool
) -> list[str]:
    terms, names = Terms.of(today.scenario), tuple(today.colony.everyone)
    told, before = [], ""
    for nth, beat in enumerate(chosen):
        lead = _lead(today, since, away, chosen[nth - 1] if nth else None, beat)
        lead = _INSTEAD.get(lead, lead) if lead == before else lead
        before = lead
        told.append(led_by(lead, in_full(terms, beat, raised) + _bereaved(today, beat), names))
    return told or [f"Little has happened {'since you left' if away else 'lately'}."]


def _with_the_dead_together(terms: Terms, beats: list[Beat]) -> list[Beat]:
    """Those of one cause share a sentence, or a hard winter would leave room for nothing else."""
    alike: dict[object, list[Beat]] = {}
    for beat in beats:
        event = beat.event
        key = (event.cause, event.place) if isinstance(event, events.Died) else beat
        alike.setdefault(key, []).append(beat)
    joined = [
        Beat(line_of(terms, [it for each in its for it in each.line.events])) if its[1:] else its[0]
        for its in alike.values()
    ]
    return sorted(joined, key=lambda beat: beat.day)


def _chosen(today: DayView, beats: list[Beat]) -> list[Beat]:
    terms = Terms.of(today.scenario)
    summed = events.BuildingFinished | events.MatterRaised | events.SeasonBegan | events.Founded
    left = {
        beat: stakes(terms, beat)
        for beat in beats
        if not beat.event.on_road and not isinstance(beat.event, summed)
        if not beat.deed or isinstance(beat.event, events.MatterDecided)
        if not isinstance(beat.event, events.MatterLapsed)
    }
    left |= {it: GRAVE for it in beats if it.event.on_road and it.all(events.Died)}
    taken: list[Beat] = []
    seen: Counter[object] = Counter()
    topics, deaths = {it: topic(it) for it in left}, {it for it in left if it.all(events.Died)}

    def worth(beat: Beat) -> float:
        """A matter takes two sentences, so there is room for few of them."""
        again = seen.get(topics[beat], 0) + seen.get(beat.event.event, 0) / 2
        return float(left[beat] * (1 if beat in deaths else 0.5**again))

    while left and len(taken) < 2 * TOLD:
        best = max(reversed(left), key=worth)
        least = GRAVE if len(taken) >= TOLD else 1 if len(taken) > 2 else 0.35
        if worth(best) < least:
            break
        taken.append(best)
        seen.update([topics[best], best.event.event])
        del left[best]
    return sorted(taken, key=beats.index)


def _lead(today: DayView, since: int, away: bool, before: Beat | None, beat: Beat) -> str:
    """Words for when it was, such as one would say them."""
    date_of, ago = Terms.of(today.scenario).date_of, days_between(beat.day, today.day)
    if beat.day - beat.line.since > 7:
        return "One after another"
    if before is None and away:
        return "Soon after you left" if beat.day - since <= 5 else "While you were away"
    if before and not days_between(before.day, beat.day):
        return ""
    if ago < 2:
        return "Only yesterday" if ago else "Today"
    if ago < 6 and (before is None or today.day - before.day >= 6):
        return "A few days ago"
    then, last = date_of(beat.day), date_of(before.day if before else today.day)
    if before is None or (then.month, then.year) != (last.month, last.year):
        dated = then.year != last.year and today.day - (before or beat).day > LONG_AGO
        return capital(then.in_month) + (f" of {then.year_name}" if dated else "")
    gap = days_between(before.day, beat.day)
    return "The next day" if gap == 1 else "Days later" if gap < 7 else "Then"


def _bereaved(today: DayView, beat: Beat) -> str:
    if not isinstance(beat.event, events.Died) or beat.line.events[1:]:
        return ""
    # Whoever was at the bedside has just been named.
    here = {person.name for person in today.colony.settlers} - {beat.event.nurse}
    kin = nearest(today, beat.event.who)
    left = [name for kind, name in kin if name in here and kind in (ties.PARTNER, ties.CHILD)]
    return f", leaving {some_of(left)}" if left else ""


def _changes(today: DayView, beats: list[Beat], chosen: list[Beat]) -> list[str]:
    """What the party will see or hear for themselves, of all that there was no room for."""
    told, rest = [], [beat for beat in beats if beat not in chosen]
    if dead := [event.who for beat in rest for event in beat.all(events.Died)]:
        told.append(f"{some_of(dead, 5)} {verb_for(len(dead), 'is')} dead too.")
    if left := [event.who for beat in rest for event in beat.all(events.Left)]:
        too = " too" if any(beat.all(events.Left) for beat in chosen) else ""
        told.append(f"{with_verb(left, 'has', 4)} left for good{too}.")
    built = Counter(
        event.building
        for it in beats
        for event in it.all(events.BuildingFinished)
        if not event.place
    )
    if built:
        labour = {name: spec.labour for name, spec in today.scenario.buildings.items()}
        grandest = sorted(built, key=lambda name: -labour.get(name, 0))[:4]
        new = [an(f"new {it}") if built[it] == 1 else f"new {plural(it)}" for it in grandest]
        told.append(f"You can see {listed(new)}.")
    return told


def _deeds(today: DayView, beats: list[Beat]) -> list[str]:
    """What they did that the colony has reason to speak of. They know where they walked."""
    terms, here = Terms.of(today.scenario), {person.name for person in gossips(today)}
    if not here:
        return []
    journeys = events.SetOut | events.Reached | events.MatterDecided  # a matter is told in full
    done = [beat for beat in beats if beat.deed and not isinstance(beat.event, journeys)]
    done = [beat for beat in done if not _is_their_own_affair(today, beat)]
    done.sort(key=lambda beat: (beat.event.on_road, -stakes(terms, beat), -beat.day))
    each: dict[str, str] = {}  # one of each kind
    for beat in done:
        each.setdefault(beat.event.event, gist(terms, beat))
    deeds = [*each.values()][:DEEDS]
    told = [stopped(f"People still speak of how {', and how '.join(deeds)}")] if deeds else []
    felt = [it for beat in beats for it in beat.all(events.Remembered) if it.who in here]
    for event in sorted(felt, key=lambda event: (event.kind, -event.day))[:1]:
        told.append(f"{event.who} has not {'forgotten' if event.kind else 'forgiven'} {event.by}.")
    return told


def _is_their_own_affair(today: DayView, beat: Beat) -> bool:
    """Nobody talks of what the party passes from pack to pack, or leaves in a cache."""
    if not isinstance(beat.event, events.Handed):
        return False
    packs = {SETTLER + person.name for person in today.colony.settlers if person.player}
    sides = beat.event.from_, beat.event.to
    return all(side in packs or side.startswith("cache:") for side in sides)


def _today(today: DayView) -> list[str]:
    home = today.colony.home
    told = [repairs(home)]
    if not any(not person.player for person in today.colony.settlers):
        return ["Nobody is left."] if today.colony.deaths + today.colony.departures else []
    hungry = sorted(
        (it for it in home.present if it.hungry and not it.player), key=lambda it: -it.hunger
    )
    if home.famine and hungry:
        told.append(f"Now there is famine, and {hungry[0].name} is the worst off.")
    elif home.rationing:
        told.append("People are still on short rations.")
    matters = by_urgency(today)
    leads = ("And this is not settled yet", "Nor is this")
    for lead, matter in zip(leads, matters, strict=False):
        told.append(stopped(f"{lead}: {lowered(matter.text, today.colony.everyone)}"))
    return told
