"""Slots for new settlers: "Cora wis=2 with 5 rations", "Cora and Bram" or "6"."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from sim.campaign.lines.lexicon import PEOPLE, TITLES, Lexicon
from sim.campaign.lines.slots.base import FieldSlot, Line, Reading, Slot, Style
from sim.campaign.lines.slots.goods import as_goods, goods_words, read_lots
from sim.campaign.lines.slots.names import name_words
from sim.campaign.lines.slots.numbers import read_count
from sim.campaign.lines.slots.prose import listed_value, typed_value
from sim.campaign.lines.slots.times import is_about_time
from sim.campaign.lines.words import ARTICLES, COMMA, SMALL, Word, is_count, joined
from sim.core.matching import spelt
from sim.log.book import Entry

_FOLK = ("settler", "newcomer", "people", "person", "colonist", "refugee", "exile", "folk")
_PAIR = re.compile(r"(\w+)=(.*)", re.S)
_ONLY_SETTLERS = '"{}" is no settler\'s name, and only settlers "arrive".'
_LONGEST = 6  # words of a name that is not in quotes


class Newcomers(FieldSlot):
    """After the verb. Before it, anything may stand, so it is `wary` of what is no clear name."""

    def __init__(self, wary: bool) -> None:
        super().__init__("settlers", "NAME|N [KEY=VALUE]... [with GOODS]")
        self.wary = wary

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        if so_far.at == len(line.words):
            line.miss(so_far.at, "Give a name, or how many come.")
        growing: list[tuple[list[Entry], Reading]] = [([], so_far)]
        for _ in range(4 * len(line.words)):  # far more ways than any real line has
            if not growing:
                return
            before, reading = growing.pop(0)
            for one, after in self._heads(line, reading):
                group = [*before, one]
                named = after.then(after.at, {self.key: group})
                at = line.past_joint(after.at)
                if at > after.at and one:
                    growing.append((group, after.then(at, marks=["listed"])))
                kitted = [named] if self.wary else Belongings().read(line, named, may_be_none=True)
                for done in kitted:
                    if all(done.data[self.key]):
                        yield done
                    if line.bare(done.at) == "plus":
                        onward = done._replace(at=done.at + 1, marks=done.marks - {"listed"})
                        growing.append((done.data[self.key], onward))

    def _heads(self, line: Line, so_far: Reading) -> Iterator[tuple[Entry, Reading]]:
        at = so_far.at
        if at == len(line.words):
            return
        if _PAIR.fullmatch(line.words[at].text):
            yield {}, so_far
        elif line.words[at].quoted:
            yield {"name": line.words[at].text}, so_far.then(at + 1)
        elif is_count(line.bare(at)):
            end = at + 1 + (line.bare(at + 1) in ("new", "more"))
            folk = line.bare(end).removesuffix("s") in _FOLK
            if (folk or line.bare(at) not in ARTICLES) and (count := read_count(line, at)):
                marks = ["as said"] if line.bare(end).startswith(("refugee", "exile")) else []
                yield {"count": count}, so_far.then(end + folk, marks=marks)
            if not folk:
                self._refuse(line, at)
        else:
            yield from self._names(line, so_far)

    def _refuse(self, line: Line, at: int) -> None:
        """Say that it is for settlers, if the line is about an arrival."""
        verbs = [n for n in range(len(line.words)) if re.fullmatch("arrive[sd]?", line.bare(n))]
        if verbs and (words := line.words[at : verbs[0] if self.wary else None]):
            typed = joined(words)
            market = line.lexicon.meant("market", typed.casefold().removeprefix("the ")).names
            message = f"{market[0]} is a market, with its own timetable." if market else ""
            line.miss(len(line.words), message or _ONLY_SETTLERS.format(typed))

    def _names(self, line: Line, so_far: Reading) -> Iterator[tuple[Entry, Reading]]:
        at = so_far.at
        for end in range(at + 1, min(at + _LONGEST, len(line.words)) + 1):
            words, last = line.words[at:end], line.bare(end - 1)
            name = joined(words)
            if not last or "=" in last or last in (",", "and", "&", "with", "plus"):
                return
            if last.startswith("arriv") or (last in SMALL and end > at + 1):
                continue
            if self._is_nobody(line, so_far, end):
                self._refuse(line, at)
            else:
                unclear = self._is_unclear(line, at, end)
                doubt = f'Is "{name}" the name of a new settler?' if unclear else ""
                yield {"name": name}, so_far.then(end, loose=range(at, end), doubt=doubt)

    def _is_nobody(self, line: Line, so_far: Reading, end: int) -> bool:
        """As "a troll", "the caravan", "Bandits arrive" and "Winter arrives" name no settler."""
        lexicon, name, after = line.lexicon, joined(line.words[so_far.at : end]), line.bare(end)
        markets = [spelt(market) for market in lexicon.scenario.markets]
        if any(spelt(name) in (its, its[1:], its[-1:]) for its in markets):
            return True
        if line.bare(so_far.at) in (*ARTICLES, "some"):
            return True
        if not self.wary:
            return False
        alone = "listed" not in so_far.marks and after not in (",", "and", "&")
        plural = after == "arrive" or (name.endswith("s") and after != "arrives")
        things = (kind for kind in lexicon.names if kind not in PEOPLE)
        return (alone and plural) or any(lexicon.exactly(kind, name) for kind in things)

    def _is_unclear(self, line: Line, at: int, end: int) -> bool:
        words, lexicon = line.words[at:end], line.lexicon
        name = joined(words)
        if is_about_time(line, at, end) or re.search(r"\d", name):
            return True
        if any(word.bare in SMALL and word.bare not in TITLES for word in words):
            return True
        if not self.wary:
            return name.endswith("s") if name.islower() else words[-1].text.islower()
        known = lexicon.exactly("settler", name) is not None
        lower = any(word.text.islower() and word.bare not in TITLES for word in words)
        return known or lower or name.casefold() in lexicon.given_names

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        entries = [_entry_words(dict(one), lexicon, style) for one in value]
        if all(len(one) == 1 for one in value):
            joints = [*[COMMA] * (len(value) - 2), Word("and")]
        else:
            joints = [Word("plus")] * len(value)
        rest = zip(joints, entries[1:], strict=False)
        return entries[0] + [word for joint, entry in rest for word in (joint, *entry)]


class Folk(Slot):
    """So many of a sort that the scenario does not know, as in "4 sailors". They may be anybody."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at, lexicon = so_far.at, line.lexicon
        if not (count := read_count(line, at)):
            return
        for end in range(at + 2, min(at + 5, len(line.words))):
            word = line.bare(end - 1)
            known = any(lexicon.meant(kind, word).names for kind in ("item", "holder", "fortune"))
            if known or word in SMALL or get_close_matches(word, lexicon.names["item"], cutoff=0.8):
                return
            data = {"settlers": [{"count": count}]}
            yield so_far.then(end, data, loose=range(at + 1, end), marks=["as said"])


def _entry_words(one: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
    words, several = [], one.get("count", 0) > 1
    if "count" in one:
        words = [Word(str(one.pop("count")))]
    elif not _PAIR.fullmatch(one.get("name", "_=")):
        words = name_words(one.pop("name"), style)
    goods = {"coin": one.pop("purse")} if one.get("purse") else {}
    if all(one.get("carries", {}).values()):
        goods["items"] = one.pop("carries", {})
    for key, value in one.items():
        text = listed_value(value)
        words.append(Word(f"{key}={text}", quoted=bool(re.search(r'\s|^["“]', text))))
    carried = goods_words(goods, lexicon, style)
    carried += [Word("each")] if carried and several else []
    return [*words, Word("with"), *carried] if carried else words


class Belongings(Slot):
    """The keys and goods of the newcomer who was named last."""

    def read(self, line: Line, so_far: Reading, may_be_none: bool = False) -> Iterator[Reading]:
        *others, last = so_far.data["settlers"]
        at, keys = so_far.at, dict(last)
        while at < len(line.words) and (pair := _PAIR.fullmatch(line.words[at].text)):
            if pair[1] in keys:
                line.miss(len(line.words) + 1, f'"{pair[1]}" is given twice. Keep one.')
                return
            keys[pair[1]] = pair[2] if pair[1] in ("name", "note") else typed_value(pair[2])
            at += 1
        found = [(keys, so_far.then(at))] if at > so_far.at or may_be_none else []
        if line.bare(at) == "with":
            for lots, reading in read_lots(line, so_far.then(at + 1)):
                if (goods := as_goods(lots)) and "dice" not in goods:
                    own = {"carries" if key == "items" else "purse": goods[key] for key in goods}
                    found += [(keys | own, reading)] if own.keys().isdisjoint(keys) else []
        for one, reading in found:
            doubt = ""
            if one != last and "listed" in so_far.marks:
                doubt = 'Is that for the last of them alone? Put "plus" between newcomers.'
            elif reading.at > at and line.bare(reading.at) == "each":
                reading = reading.then(reading.at + 1)
            yield reading.then(reading.at, {"settlers": [*others, one]}, doubt=doubt)
