"""Matters that are open, and the sequels that the GM can see coming."""

from typing import Any

from sim.views.saved import Flag, Saved, Values, View


class MatterView(View):
    title = Saved("")
    text = Saved("")
    truth = Saved("")  # nothing for players
    place = Saved("")  # empty is home
    raised = Saved(0)
    due = Saved(0)  # on this morning the colony settles it
    grave = Flag()
    secret = Flag()

    def __init__(self, number: int, values: Values) -> None:
        self.id, self._values = number, values
        self.kind: str = values["scene"]

    @property
    def cast(self) -> dict[str, str]:
        """By role. Players do not have the hidden ones."""
        return dict(sorted((self._table("cast") | self._table("hidden")).items()))

    @property
    def who(self) -> list[str]:
        return list(self.cast.values())

    @property
    def options(self) -> dict[str, str]:
        """The label of each that is open, by its name."""
        labels = self._table("labels")
        return {name: labels[name] for name in self._list("options")}

    def as_json(self) -> dict[str, Any]:
        keys = ("id", "kind", "title", "text", "truth", "who", "cast", "place", "due")
        plain = {key: getattr(self, key) for key in keys}
        return plain | {"options": list(self.options), "labels": self.options}


class SequelView(View):
    due = Saved(0)  # or as soon after as it fits
    turn = Saved(0)

    def __init__(self, number: int, values: Values) -> None:
        self.id, self._values = number, values  # of the matter that it follows

    @property
    def kinds(self) -> list[str]:
        """It will be one of these."""
        return self._list("scenes")

    @property
    def names(self) -> dict[str, str]:
        return self._table("names")
