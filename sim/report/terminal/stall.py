"""A visit to a market."""

from collections.abc import Iterator

from sim.core.matching import some
from sim.report.terminal.rows import Paragraph, Printed, Row
from sim.report.text.words import capital, in_figures, money, rates
from sim.rules.shopping import RARITIES
from sim.table.stall import Stall

MOST_FACES = 12  # shown for one price


def picks(rarity: str, count: int, left: list[str]) -> Paragraph:
    """What there is to pick from."""
    return Paragraph(f"{count} of {some(left, 200)}.", f"{RARITIES[rarity]}: ", 2)


def shown(stall: Stall) -> Iterator[Printed]:
    if stall.record:
        yield Row(f"Record {stall.record['id']}, day {stall.record['day']}: {stall.record['text']}")
    title = capital(stall.market) + ("" if stall.day is None else f", day {stall.day:,}")
    if not stall.open:
        due = "" if stall.due is None else f" It is due on day {stall.due:,}."
        yield Paragraph(f"not here.{due}", f"{title}: ")
        return
    yield Paragraph(_outcome(stall), f"{title}: ", 2)
    if stall.stock:
        if stall.found == 0 and stall.stock[0]["item"] != stall.item:
            yield Row(f"There is this instead: {_extent(stall)}.")
        yield from _stock(stall)
    footer = [] if stall.seed is None else [f"Seed {stall.seed}."]
    if stall.rates:
        footer.append(rates(stall.rates))
    if stall.purse is not None:
        footer.append(f"It has {money(stall.purse, stall.coins)} to buy with.")
        footer.append(
            f"Its last day here is day {stall.leaves - 1:,}."
            if stall.leaves
            else f"It restocks on day {stall.due:,}."
        )
    if footer:
        yield Paragraph(" ".join(footer))


def _outcome(stall: Stall) -> str:
    if stall.result is None and stall.item is None:  # players do not know the roll
        return f"{_extent(stall)}."
    if stall.by_price:
        return f"it has {stall.found or 'no'} {stall.item}."
    if stall.result is None or stall.rarity == "none":
        return f"{stall.item} is never sold here."
    roll = f"a result of {stall.result}"
    if stall.dice:
        bonus = stall.result - sum(stall.dice)
        faces = " ".join(map(str, stall.dice))
        roll += f" (dice {faces}, {bonus:+})" if bonus else f" (dice {faces})"
    if stall.rarity is None:
        return f"{_extent(stall)}, on {roll}."
    rarity = f"{RARITIES[stall.rarity]} ({stall.rating})"
    return f"{roll} against {rarity} finds {stall.found or 'no'} {stall.item}."


def _extent(stall: Stall) -> str:
    items, types = sum(entry["count"] for entry in stall.stock), len(stall.stock)
    if not types:
        return "nothing for sale"
    return f"{in_figures(items, 'item')} of {in_figures(types, 'type')}"


def _stock(stall: Stall) -> Iterator[Row]:
    rows = []
    for entry in stall.stock:
        name = entry["item"] + (f" (lot of {entry['lot']:,})" if entry["lot"] > 1 else "")
        faces = entry["dice"]
        dice = " ".join(map(str, faces[:MOST_FACES]))
        dice += f" ... lowest {min(faces)}" if faces[MOST_FACES:] else ""
        rows.append((name, f"{entry['count']:,}", money(entry["price"], stall.coins), dice))
    headings = [
        capital(entry.get("band", RARITIES.get(entry["rarity"])) or "not usually sold")
        for entry in stall.stock
    ]
    rolled = "  Price dice" if any(row[3] for row in rows) else ""
    names = max(len(text) for text in [*headings, *(row[0] for row in rows)]) + 2
    prices = max(5, *(len(row[2]) for row in rows))
    for place, (name, count, price, dice) in enumerate(rows):
        if not place or headings[place] != headings[place - 1]:
            columns = "" if place else f"  Count  {'Price':>{prices}}{rolled}"
            yield Row(f"{headings[place]:<{names}}{columns}".rstrip(), bold=True)
        yield Row(f"{'  ' + name:<{names}}  {count:>5}  {price:>{prices}}  {dice}".rstrip())
