"""The commented scenario that `new` writes."""

from sim.core.command_line import quoted
from sim.core.money import format_money
from sim.scenario.model.inline import as_toml, toml_key
from sim.scenario.model.scenario import Scenario

_TOP = """\
# A Frontier scenario. Only `name` is required, and a line that starts with # is not read.
#   frontier check {file}     shows how it is understood
#   frontier run {file}       plays it

name = {name}
days = {days}
{extends}
# roster = "settlers.csv"       # more settlers, from a spreadsheet: Name, Wis, Dex, Purse...
# catalogue = "equipment.xlsx"  # more items: Item, Cost, Weight, Rarity
"""
_COLONY = """
[[settlers]]
name = "Ada"
wis = 2                         # str dex con int wis cha acquiring; 0 is average
trained = ["{work}"]
purse = "{purse}"
# job = "{work}"  # a standing order; without one she chooses each day

[[settlers]]
name = "Kael"
player = true                   # a player's character: eats, but is never put to work or harmed

[[settlers]]
count = 10                      # rolled up: names, abilities, trades and kit

[store]                         # what the colony holds in common
treasury = "{treasury}"
stock = {{ {food} = 60{needs} }}

[items.rope]
cost = "{price}"
load = 1
rarity = "Widespread"           # or Appropriate, Rare, Exceptional

[markets.pedlar]
every = 14                      # days between fresh stocks
purse = "{treasury}"

[[events]]                      # also take, arrive, leave, kill, injure, order, set, note...
day = 10
do = "give"
to = "store"
items = {{ {food} = 20 }}
note = "A gift from the neighbours"
"""


def starter(name: str, file: str, base: Scenario, extends: str | None) -> str:
    """A scenario that runs as it is. `base` is what it `extends`, or the core rules."""
    line = '# extends = "northern-frontier"  # seasons, weather, land, tools and buildings'
    if extends:
        line = f"extends = {as_toml(extends)}  # all that it holds; what is below adds or changes"
    top = _TOP.format(name=as_toml(name), file=quoted(file), days=base.days, extends=line)
    foods = [name for name, item in base.items.items() if item.meals] or list(base.items)
    colony = _COLONY.format(  # with 25 days of each need, for its dozen people
        work=next(iter(base.activities)),
        food=toml_key(min(foods, key=lambda food: base.items[food].spoils, default="rope")),
        needs="".join(f", {toml_key(it.item)} = {3 * it.daily}" for it in base.needs.values()),
        purse=format_money(25, base.coins),
        price=format_money(10, base.coins),
        treasury=format_money(1000, base.coins),
    )
    if base.settlers:  # it has a colony already, so these are only examples
        colony = "\n".join(f"# {row}" if row else "" for row in colony.split("\n"))
    return top + colony
