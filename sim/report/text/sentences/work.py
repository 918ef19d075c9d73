"""Work."""

from sim import events
from sim.events import reasons
from sim.report.text.reasons import reason_for
from sim.report.text.sentences.telling import MAJOR, MINOR, NEWS, Part, Told, tells, while_fresh
from sim.report.text.terms import Terms
from sim.report.text.words import counted, doing, lasting, listed, the
from sim.views.job import JobView

_CHALLENGES = {
    "untrained": "lacking the training",
    "hourly": "in haste",
    "quality": "aiming for quality",
}
Checked = events.Gathered | events.Crafted | events.Built | events.Scouted


def check_is_known(event: Checked) -> bool:
    """To players it is not, nor is what only the check would tell them."""
    return bool(event.dice or event.check)


def task(terms: Terms, job: events.AtJob | JobView) -> str:
    """As in "foraging at the birch woods" and "making axes"."""
    spec = terms.scenario.activities.get(job.activity)
    if job.building:
        return f"working on {the(job.building)}"
    if job.item and spec and spec.kind in ("craft", "preserve"):
        return f"making {terms.some(job.item)}"
    return terms.doing(job.activity) + (f" at {the(job.site)}" if job.site else "")


def picked_bare(terms: Terms, event: events.Gathered) -> bool:
    """Whether a check that was good enough brought nothing, since the site had nothing left."""
    spec = terms.scenario.activities.get(event.activity)
    if spec is None or not event.site or event.count or event.left_behind:
        return False
    return check_is_known(event) and event.check >= (spec.per or min(spec.prizes))


@tells(events.Chose, part=Part.SUMMED)
def _chose(told: Told[events.Chose]) -> str:
    terms, event = told.terms, told.last
    spec, because = terms.scenario.activities.get(event.activity), reason_for(terms, event.reason)
    if not spec or spec.kind != "rest":
        return f"{told.who} turned to {task(terms, event)}, {because}"
    if reasons.parts(event.reason)[0] == reasons.LAID_UP:
        return f"{told.who} was {because}"
    return f"{told.who} {terms.did(event.activity)}, {because}"


@tells(events.Gathered, part=Part.WORK)
def _gathered(told: Told[events.Gathered]) -> str:
    terms, event = told.terms, told.last
    went = f"{told.who} {terms.did(event.activity)}"
    if event.site:
        went += f" at {the(event.site)}"
    if event.count:
        behind = event.left_behind
        more = f", leaving {behind:,} more that could not be carried" if behind else ""
        return f"{went} and came away with {terms.amount(event.count, event.item)}{more}"
    if event.left_behind:
        return f"{went}, but could not carry any of it home"
    if picked_bare(terms, event):
        return f"{went}, but found the place picked bare"
    return f"{went}, but came away with nothing"


@tells(events.Crafted, part=Part.WORK)
def _crafted(told: Told[events.Crafted]) -> str:
    terms, event, who = told.terms, told.last, told.who
    if event.challenges:
        who += f", {listed(_CHALLENGES.get(name, name) for name in event.challenges)},"
    made = f"{who} made {terms.amount(event.count, event.item)}" if event.count else ""
    one = terms.one(event.item)
    if event.ruined and made:
        return f"{made} and then ruined the next piece"
    if event.ruined:
        waste = f", wasting materials worth {terms.money(event.used)}" if event.used else ""
        return f"{who} ruined the day's work on {one}{waste}"
    if event.progress:
        done = f"{100 * event.progress // event.cost}% done"
        return f"{made}, with the next {done}" if made else f"{who} worked on {one}, now {done}"
    if not check_is_known(event):
        return made or f"{who} worked on {one}"
    return made or f"{who} tried to make {one}, and got nowhere"


@tells(events.Built, part=Part.WORK)
def _built(told: Told[events.Built]) -> str:
    event = told.last
    what = f"repairs to {the(event.building)}" if event.repair else f"the new {event.building}"
    if event.points:
        return f"{told.who} put {counted(event.points, 'point')} of work into {what}"
    return f"{told.who} {'got nowhere with' if check_is_known(event) else 'worked on'} {what}"


@tells(events.Scouted, part=Part.WORK)
def _scouted(told: Told[events.Scouted]) -> str:
    event = told.last
    went = f"{told.who} {told.terms.did(event.activity)}"
    if event.clue:
        return f"{went} and found a clue"
    if event.saw:
        return f"{went} and saw new country"
    return f"{went} and found nothing" if check_is_known(event) else went


@tells(events.Laboured, part=Part.WORK)
def _laboured(told: Told[events.Laboured]) -> str:
    terms, event = told.terms, told.last
    wage = f" for {terms.money(event.wage)}" if event.wage else ""
    return f"{told.who} {terms.did(event.activity)}{wage}"


@tells(events.Idled, part=Part.WORK)
def _idled(told: Told[events.Idled]) -> str:
    return f"{told.who} idled the day away instead of {task(told.terms, told.last)}"


@tells(events.CalamityAverted, part=Part.WORK)
def _calamity_averted(told: Told[events.CalamityAverted]) -> str:
    return f"{told.who} kept the ruined work from doing more harm"


@tells(events.Calamity, weight=MINOR, part=Part.WORK, briefed=while_fresh)
def _calamity(told: Told[events.Calamity]) -> str:
    terms, event, mishap = told.terms, told.last, f"{told.who}'s ruined work"
    if event.kind == "polluted":
        if event.count is None:
            return f"{mishap} fouled the {terms.some(event.item)} in the store"
        spoilt = terms.amount(event.count, event.item) if event.count else "nothing else"
        return f"{mishap} spoiled {spoilt} in the store"
    if event.kind == "workshop":
        return f"{mishap} caused an accident in {the(event.building)}"
    return f"{mishap} put the workbench out of use{lasting(event.days)}"


@tells(events.Learned, weight=MINOR, alike=("activity",))
def _learned(told: Told[events.Learned]) -> str:
    return f"{told.who} became skilled at {told.terms.doing(told.last.activity)}"


@tells(
    events.ToolBroke,
    weight=lambda told: MINOR if told.last.left else NEWS,
    part=Part.WORK,
    briefed=lambda event, age: event.left <= 1 and while_fresh(event, age),
)
def _tool_broke(told: Told[events.ToolBroke]) -> str:
    event = told.last
    if not event.left:
        return f"{told.who} broke {told.colony}'s last {event.item}"
    only = ", which left only one" if event.left == 1 else ""
    return f"{told.who} broke {told.terms.amount(1, event.item)}{only}"


@tells(events.Discovered, weight=MAJOR, alike=("note",), stirring=0.5)
def _discovered(told: Told[events.Discovered]) -> str:
    sites = [the(event.site) for event in told.events]
    if sites[1:]:
        return f"{told.colony} found {listed(sites, 5, 'other place')}"
    found = f"{told.who or told.colony} found {sites[0]}, good for {doing(told.last.activity)}"
    note = told.last.note.rstrip(".")
    return f'{found} ("{note}")' if note else found
