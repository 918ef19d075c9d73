"""What a view of a day gives."""

import pytest
from camp import found, record

from sim import api
from sim.views.day import DayView
from sim.views.job import JobView
from sim.views.settler import GoneView

FARM = """
[buildings.field]
labour = 10
standing = 2
[sites.fields]
activity = "forage"
stock = 30
building = "field"
[activities."dig:deep"]
yields = "materials"
per = 5
[sites."pit:old"]
activity = "dig:deep"
stock = 50
"""


def today():
    return DayView.of(api.status("camp").book)


def test_a_place_and_its_people(frontier):
    found(frontier, days=0, more=FARM)
    record(frontier, "away Kael for 3 days")
    record(frontier, "kill Ada by a troll")
    colony = today().colony
    [home] = colony.places
    assert [person.name for person in home.people] == ["Łucja Thorn", "Kael"]
    assert [person.name for person in home.present] == ["Łucja Thorn"]
    assert (home.food, home.treasury) == ({"rations": 200}, 2100)  # with the estate, without Kael's
    ada, kael = colony.everyone["Ada"], colony.everyone["Kael"]
    assert (type(ada), ada.fate, ada.cause) == (GoneView, "died", "by a troll")
    assert (kael.player, kael.coin, kael.abilities["wis"]) == (True, 500, 2)
    assert {site.name: site.capacity for site in home.sites} == {"fields": 60, "pit:old": 50}
    [stall] = home.stalls
    assert {item: ware.stock for item, ware in stall.wares.items()} == {
        entry["item"]: entry["count"] for entry in api.shop("camp").stock
    }


def test_a_view_cannot_change_what_is_saved(frontier):
    found(frontier, days=0)
    with pytest.raises(AttributeError):
        today().colony.everyone["Ada"].hunger = 300


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("forage:fields", ("forage", "gather", "fields", "")),
        ("dig:deep:pit:old", ("dig:deep", "gather", "pit:old", "")),
        ("craft:lantern", ("craft", "craft", "", "lantern")),
        ("dropped:there", ("dropped", "rest", "", "")),
        (":laid up", ("laid up", "ill", "", "")),
    ],
)
def test_the_parts_of_a_job(frontier, name, parts):
    found(frontier, days=0, more=FARM)
    job = JobView(today().scenario, name)
    assert (job.activity, job.kind, job.site, job.item) == parts
