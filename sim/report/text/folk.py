"""Words for ties and wants."""

from sim import events
from sim.events import wants
from sim.report.text.terms import Terms
from sim.report.text.words import several, the
from sim.scenario.model import ties
from sim.views.settler import GoneView, SettlerView

_MADE = {
    ties.PARTNER: "{who} and {to} were wed",
    ties.PARENT: "{who} was acknowledged as the child of {to}",
    ties.CHILD: "{to} was acknowledged as the child of {who}",
    ties.SIBLING: "{who} and {to} were known for siblings",
    ties.FRIEND: "{who} and {to} became friends",
    ties.RIVAL: "{who} and {to} fell out",
    ties.CREDITOR: "{who} fell into debt to {to}",
    ties.DEBTOR: "{to} fell into debt to {who}",
    ties.SAVIOUR: "{who} owed {to} a life",
    ties.SAVED: "{to} owed {who} a life",
}
_ENDED = {
    ties.PARTNER: "{who} and {to} parted",
    ties.FRIEND: "{who} and {to} were friends no longer",
    ties.RIVAL: "{who} and {to} made their peace",
    ties.CREDITOR: "{who} owed {to} nothing more",
    ties.DEBTOR: "{to} owed {who} nothing more",
    ties.SAVIOUR: "{who} repaid {to} for a life",
    ties.SAVED: "{to} repaid {who} for a life",
}


def tie_made(event: events.Tied) -> str:
    return _with_reason(_MADE.get(event.kind, "{who} and {to} were tied"), event)


def tie_ended(event: events.Untied) -> str:
    return _with_reason(_ENDED.get(event.kind, "{who} and {to} were kin no longer"), event)


def _with_reason(form: str, event: events.Tying) -> str:
    text = form.format(who=event.who, to=event.to)
    return f"{text}: {event.because}" if event.because else text


# Each want as in "Ada wants ...", and as in "Ada ..." once it has come about.
_WANTS = {
    "roof": ("to have a roof", "had a roof at last"),
    "partner": ("to find a partner", "found a partner"),
    "partner:": ("to wed {name}", "won {name}"),
    "child": ("to have a child", "had the child so much hoped for"),
    "trade:": ("to become {trade}", "became {trade}"),
    "thing:": ("to own {item}", "came by {item}"),
    "debt": ("to get out of debt", "got out of debt"),
    "debt:": ("to pay {name} back", "was clear of the debt to {name}"),
    "repay:": ("to repay {name} for a life", "was quits with {name}"),
    "savings:": ("to save up {money}", "had saved up {money}"),
    "discovery": ("to find what nobody has found", "had a discovery to boast of"),
    "road": ("to see what lies beyond the colony", "got to see the country beyond"),
    "building:": ("to see {the} stand", "saw {the} stand"),
    "friend": ("to find a friend", "found a friend"),
    "peace:": ("to make it up with {name}", "was at peace with {name}"),
    "outdo:": ("to be richer than {name}", "was richer than {name}, and let it be known"),
    "stone:": ("to raise a stone for {name}", "raised a stone for {name}"),
    "raise:": ("to see {name} grown", "saw {name} grown"),
    "teach:": ("to pass a trade on to {name}", "had nothing left to teach {name}"),
    "quiet": ("to have a year without trouble", "could look back on a year without trouble"),
}
_UNKNOWN = ("to have something of which they do not speak", "got something long wished for")
# No other event tells that these have come about.
UNTOLD = (wants.THING, wants.SAVINGS, wants.OUTDO, wants.STONE, wants.ROAD)


def wish(terms: Terms, want: str) -> str:
    return _filled(terms, want, 0)


def wish_of(terms: Terms, person: SettlerView | GoneView) -> str:
    """What they want now, if anything."""
    if person.want == wants.CHILD and any(tie.kind == ties.CHILD for tie in person.ties):
        return "to have another child"
    return person.want and wish(terms, person.want)


def gained(terms: Terms, want: str, days: int) -> str:
    text, waited = _filled(terms, want, 1), span(terms, days)
    saved = wants.parts(want)[0] in (wants.THING, wants.SAVINGS)
    return f"{text}, after {waited} of saving" if saved and waited else text


def _filled(terms: Terms, want: str, form: int) -> str:
    kind, subject = wants.parts(want)
    text = _WANTS.get(f"{kind}:" if subject else kind, _UNKNOWN)[form]
    if kind == wants.TRADE:
        return text.format(trade=terms.tradesman(subject))
    if kind == wants.THING:
        return text.format(item=terms.one(subject))
    if kind == wants.SAVINGS:
        return text.format(money=terms.money(int(subject)))
    return text.format(name=subject, the=the(subject) if subject else "")


def span(terms: Terms, days: int) -> str:
    """Roughly, in months or years. Nothing for less than two months."""
    calendar = terms.scenario.calendar
    in_year = sum(1 for month in calendar.months if month.days and not month.festival) or 1
    months = days * in_year // calendar.year_length
    if 2 * days >= 3 * calendar.year_length:
        return several(round(days / calendar.year_length), "year")
    if months >= in_year:
        return "a year"
    return several(months, "month") if months > 1 else ""
