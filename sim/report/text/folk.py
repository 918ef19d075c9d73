"""Words for ties and wants."""

from sim import events
from sim.report.text.terms import Terms
from sim.scenario.model import ties

_MADE = {
    ties.PARTNER: "{who} and {to} were wed",
    ties.PARENT: "{who} was known for the child of {to}",
    ties.CHILD: "{to} was known for the child of {who}",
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
    ties.CREDITOR: "{who} was out of debt to {to}",
    ties.DEBTOR: "{to} was out of debt to {who}",
    ties.SAVIOUR: "{who} and {to} were quits",
    ties.SAVED: "{to} and {who} were quits",
}


def tie_made(event: events.Tied) -> str:
    return _with_reason(_MADE.get(event.kind, "{who} and {to} were tied"), event)


def tie_ended(event: events.Untied) -> str:
    return _with_reason(_ENDED.get(event.kind, "{who} and {to} were kin no longer"), event)


def _with_reason(form: str, event: events.Tying) -> str:
    text = form.format(who=event.who, to=event.to)
    return f"{text}: {event.because}" if event.because else text


def wish(terms: Terms, want: str) -> str:
    """As in "Ada wants ..."."""
    return want.replace(":", " ")


def gained(terms: Terms, want: str, days: int) -> str:
    return f"had {wish(terms, want)}"
