"""Taking a GM's line, or refusing it with the nearest line that would work."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sim.campaign.lines import topics
from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.patterns import usage_of
from sim.campaign.lines.reading import (
    Read,
    attempts,
    best_readings,
    commands_of,
    is_plain,
    readings,
    split_line,
    with_options,
)
from sim.campaign.lines.slots.base import Line, said
from sim.campaign.lines.slots.times import days_meant
from sim.campaign.lines.words import ARTICLES, Options, Word, is_count, joined, opened, plain
from sim.campaign.lines.writing import offer
from sim.core.errors import Refusal
from sim.core.matching import close, either
from sim.core.money import largest_coin
from sim.scenario.model.commands import VERBS, Command, Give, Note

RUN = "RUN"  # in a refusal's command, for the API to fill in
KEEPING = ("list", "undo", "redo")  # the words of `record` that make no record
_NEAREST = "The nearest line that works"
_FILLING = ("the", "last", "latest", "record", "records", ",", "and")


class Keeping(NamedTuple):
    verb: str
    ids: list[int]
    replay: bool


def read_keeping(line: Sequence[str], options: Options) -> Keeping | None:
    """A line that is "list", "undo" or "redo". None if it is another."""
    words, typed = split_line(line)
    if words and words[0].raw == words[0].text:
        words = opened(words[:1]) + words[1:]
    keys = [key for key, _ in [*typed, *options]]
    verb, *rest = [word.bare or word.text for word in words] or [""]
    if "replay" in keys and verb != "undo":
        raise Refusal("--replay goes only with undo.")
    if verb not in KEEPING:
        return None
    listing: dict[str, Any] = {"mend": "To see them", "command": ["record", RUN, "list"]}
    if any(key != "replay" for key in keys):
        raise Refusal(f'"{verb}" has no use for the options that describe a record.')
    ids = [word.lstrip("#") for word in rest if word not in _FILLING]
    for word in ids:
        if verb == "list":
            raise Refusal(f'"{word}" is not understood after "list".', **listing)
        if not (word.isdecimal() and len(word) < 10):
            raise Refusal(f'"{word}" is not a record\'s id.', **listing)
    return Keeping(verb, list(map(int, ids)), "replay" in keys)


def read_line(
    lexicon: Lexicon, line: Sequence[str], options: Options | None = None
) -> list[Command]:
    """The commands of a line, one for each settler that it names."""
    words, typed = split_line(line)
    if not words:
        raise Refusal('Say what happened, as in "give Ada 5 rations".')
    options = [*typed, *(options or ())]
    best = best_readings(lexicon, words, options)
    refuser = _Refuser(lexicon, words, options)
    if is_plain(best):
        return refuser.checked(best[0])
    raise refuser.refusal(best)


def _distance(guess: Read) -> tuple[int, bool, int]:
    """How far a guess is from what was typed."""
    return len(guess.doubts) + len(guess.loose), guess.left_over is not None, guess.rank


class _Refuser:
    def __init__(self, lexicon: Lexicon, words: list[Word], options: Options) -> None:
        self.lexicon, self.words, self.options = lexicon, words, options

    def checked(self, read: Read) -> list[Command]:
        """The commands of the one reading, if its options and values are sound."""
        try:
            return commands_of(self.lexicon, read.kind, with_options(read, self.options))
        except Refusal as refusal:
            fewer = [self.options[:n] + self.options[n + 1 :] for n in range(len(self.options))]
            lines = [self._offer(read, options) for options in fewer[:10]]
            if "share" in read.data:
                lines.append(self._offer(read._replace(data={"from": "store"} | read.data)))
            if line := next(filter(None, lines), None):
                raise Refusal(str(refusal), mend=_NEAREST, command=["record", RUN, *line]) from None
            raise

    def refusal(self, best: list[Read]) -> Refusal:
        if len(best) > 1:
            lines = [" ".join(self._offer(read)) for read in best[:3]]
            what = f"That can be read in more than one way: {either(filter(None, lines))}."
            return self._with_offer(what, best, "For the first")
        if best:
            return self._with_offer(said(best[0].doubts[0]), best)
        open_words = [word for word in self.words if word.bare != "secretly"]
        if 0 < len(open_words) < len(self.words):
            options: Options = [*self.options, ("secret", True)]
            mended = best_readings(self.lexicon, open_words, options)
            if is_plain(mended):
                what = "A secret is marked with --secret."
                return _Refuser(self.lexicon, open_words, options)._with_offer(what, mended)
        for what, words in self._mended():
            if words and words[0].bare in KEEPING:
                pieces = [word.text for word in words]
                if len(pieces) == 1 or (pieces[0] != "list" and "".join(pieces[1:2]).isdecimal()):
                    return Refusal(what, mend=_NEAREST, command=["record", RUN, *pieces[:2]])
            mended = best_readings(self.lexicon, words, self.options)
            if is_plain(mended):
                return self._with_offer(what, mended)
        return self._after_guessing()

    def _mended(self) -> Iterator[tuple[str, list[Word]]]:
        """The line with its time at the end, or with another verb."""
        words, line = self.words, Line(self.lexicon, self.words)
        for at in range(1, len(words)):
            for end, _ in days_meant(line, at):
                yield "Say when at the end of the line.", words[:at] + words[end:] + words[at:end]
        for verb in self._close_verbs():
            yield self._no_verb(), [Word(verb), *words[1:]]

    def _close_verbs(self) -> list[str]:
        first, verbs = self.words[0].bare, [*VERBS, *self.lexicon.names["work"], *KEEPING]
        known = len(first) < 3 or first in verbs or self.lexicon.meant("holder", first).names
        return [] if known else close(first, verbs)

    def _no_verb(self) -> str:
        return (
            f'There is no verb "{self.words[0].text}". Did you mean {either(self._close_verbs())}?'
        )

    def _after_guessing(self) -> Refusal:
        *_, words = attempts(self.lexicon, self.words)
        line = Line(self.lexicon, words, guessing=True)
        guesses = sorted(readings(line), key=_distance)
        strict = Line(self.lexicon, words)
        list(readings(strict))
        at, missed = strict.missed
        for guess in guesses[:1]:
            what = " ".join(dict.fromkeys(map(said, guess.doubts)))
            if guess.left_over is not None and at > guess.left_over:
                what = said(missed)  # some of those words were read, up to this fault
            return self._with_offer(what, guesses)
        verb, others = words[0].bare, topics.about(self.lexicon, words)
        if not others and (new := self._as_new_item(words)):
            return self._with_offer(said(missed), new, "If it is a new item, give its worth, as in")
        # A fault in the first name only shows that the line does not begin with one.
        begun = at > 1 + (verb in ARTICLES) or verb in VERBS
        counted = is_count(verb) and verb not in ARTICLES  # "3 bandits" were not meant for an item
        if at > counted and (begun or not (self._subject() or others)):
            what = said(missed)
        elif others and not self._subject():
            what = "That line is not understood."
        elif subject := self._subject():
            what = f"What {subject} did is not understood. Put the verb first."
        else:
            what = self._no_verb() if self._close_verbs() else "That line is not understood."
        if verb in VERBS:
            what += f" The line reads: {usage_of(verb)}."
            if "`" in others and f"`{verb} " not in others:  # it names what that verb is not for
                what += f" {others}"
        else:
            what += f" {others or topics.NO_OTHER}"
        return self._with_offer(what, [])

    def _as_new_item(self, words: list[Word]) -> list[Read]:
        worth = plain(f"worth 1 {largest_coin(self.lexicon.scenario.coins)} each")
        best = best_readings(self.lexicon, [*words, *worth], self.options)
        return [read for read in best if read.kind is Give and not read.doubts]

    def _subject(self) -> str:
        names = self.lexicon.meant("settler", self.words[0].text).names
        return names[0] if len(names) == 1 else ""

    def _with_offer(self, what: str, reads: list[Read], mend: str = _NEAREST) -> Refusal:
        """With the first of the readings that can be written, or else the words as a note."""
        line = next(filter(None, map(self._offer, reads[:5])), None)
        if line is None and len(self.words) > 1:
            kept = [(key, value) for key, value in self.options if key in ("day", "secret")]
            line = self._offer(Read(Note, {"note": joined(self.words, as_typed=True)}), kept)
            mend = "To put the words in the story, and change nothing"
        return Refusal(what, mend=mend, command=["record", RUN, *line]) if line else Refusal(what)

    def _offer(self, read: Read, options: Options | None = None) -> list[str]:
        try:
            data = with_options(read, self.options if options is None else options)
            return offer(self.lexicon, read.kind, data)
        except Refusal:
            return []
