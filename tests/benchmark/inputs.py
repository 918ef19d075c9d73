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
        if not (site.building or site.outposts or site.terrain):
            sizes = (site.stock * scale, site.regrows * scale, site.room * scale)
            lines.append('"{}" = {{ stock = {}, regrows = {}, room = {} }}'.format(name, *sizes))
    return write(folder, f"frontier-{settlers}", lines)


def places_of(folder, places, each, size=(20, 15)):
    """So many places, a day's walk from home at most. Land and stores go by the head, so that all
    live, and porters run."""
    base = load("northern-frontier")
    hexes = ["0206", "0403", "0409", "0602", "0610", "0803", "0809", "1005", "1007"][: places - 1]
    store = f"{{ treasury = {60 * each}, stock = {{ rations = {30 * each} }} }}"
    lines = [
        f'name = "{places} places of {each}"\nextends = "northern-frontier"\nstore = {store}',
        f'map = {{ home = "0606", seed = "benchmark", size = {list(size)} }}',
        "rules.arrivals.every = 0\npolicy.outposts = 0",
        f'markets."supply caravan".purse = {16 * each * places}',
        f"[[settlers]]\ncount = {each}",
    ]
    for hex in hexes:
        lines.append(f'[[settlers]]\ncount = {each}\nplace = "Camp {hex}"')
        lines.append(f'[places."Camp {hex}"]\nat = "{hex}"\nstore = {store}')
    lines.append("[hexes]")
    plains = [f"{column:02}{row:02}" for column in range(1, 12) for row in range(1, 12)]
    lines += [f'{hex}.terrain = "plains"' for hex in plains]
    lines.append("[sites]")
    for name, site in base.sites.items():
        if site.terrain:
            lines.append(f'"{name}" = false')
        elif not site.building:
            feeds = 4 if site.outposts else 25
            sizes = [-(-size * each // feeds) for size in (site.stock, site.regrows, site.room)]
            lines.append('"{}" = {{ stock = {}, regrows = {}, room = {} }}'.format(name, *sizes))
    return write(folder, f"places-{places}-{each}-{size[0]}", lines)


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


def matters_of(folder, count):
    """The northern frontier with so many more kinds of matter, as likely in all as ten."""
    lines = [f'name = "{count} matters"\nextends = "{frontier_of(folder, 50)}"']
    for number in range(count):
        lines += [
            f"[matters.quarrel-{number}]",
            f'chance = "{20 / count:.3f}%"\nwhen = ["at least {number % 40} present"]',
            'cast = { one = ["poor"], other = [] }\ntext = "{one} fell out with {other}"',
            'options.hear.text = "{one} was heard"',
            'options.hear.events = [{ do = "cheer", who = "{one}", by = 5 }]',
            'options.ignore = { text = "Nobody listened" }',
        ]
    return write(folder, f"matters-{count}", lines)


def write(folder, name, lines):
    (folder / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return f"{name}.toml"
