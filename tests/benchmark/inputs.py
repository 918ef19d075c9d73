"""Scenarios of any size, written into the benchmark's folder."""

from sim.scenario.load import load


def frontier_of(folder, settlers):
    """The northern frontier with land, roofs and stores in step with its people, so all live."""
    base = load("northern-frontier")
    scale = max(1, settlers // 25)
    lines = [
        f'name = "Frontier of {settlers}"\nextends = "northern-frontier"',
        f"[[settlers]]\ncount = {settlers}",
        f"[store]\ntreasury = {60 * settlers}\nstock = {{ rations = {30 * settlers} }}",
        "[rules.arrivals]\nevery = 0",
        f'[markets."supply caravan"]\npurse = {400 * scale}',
        "[sites]",
    ]
    for name, site in base.sites.items():
        if not site.building:
            sizes = (site.stock * scale, site.regrows * scale, site.room * scale)
            lines.append('"{}" = {{ stock = {}, regrows = {}, room = {} }}'.format(name, *sizes))
    return write(folder, f"frontier-{settlers}", lines)


def core_of(folder, settlers, items=0):
    """The core rules alone, as the baseline plays them, with a market and so many more items."""
    lines = [
        f'name = "Core of {settlers}"',
        f"[[settlers]]\ncount = {settlers}",
        f"[store]\ntreasury = {100 * settlers}",
        f"[markets.square]\npurse = {20 * settlers}",
        "[items]",
    ]
    for number in range(items):
        rarity = "WWAAARRE"[number % 8]
        lines.append(f'"ware {number}" = {{ cost = {1 + number % 97}, rarity = "{rarity}" }}')
    return write(folder, f"core-{settlers}-{items}", lines)


def write(folder, name, lines):
    (folder / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return f"{name}.toml"
