"""The links of a chain of causes, and the little of the past that is kept to tell them."""

from collections import Counter, deque
from typing import NamedTuple

import attrs

from sim.log.book import Entry
from sim.report.story import line_of
from sim.report.voice import Voice
from sim.report.words import counted, doing, listed, number, sentence, with_aside
from sim.units import WHOLE

LATELY = 14  # days of a settler's work that are kept
MEMORY = 180  # days of the colony's past that a chain can reach
BLOWS = 3  # the most that one chain names


class Day(NamedTuple):
    day: int
    food_days: int
    population: int
    haul: int  # meals gathered


@attrs.define
class Past:
    """The colony's."""

    events: deque[Entry] = attrs.Factory(lambda: deque(maxlen=MEMORY))
    days: deque[Day] = attrs.Factory(lambda: deque(maxlen=MEMORY))
    food_days: int = 0
    population: int = 0
    haul: int = 0

    def close(self, day: int) -> None:
        if self.days and self.days[-1].day == day:  # a record, after the day's end
            self.haul += self.days.pop().haul
        self.days.append(Day(day, self.food_days, self.population, self.haul))
        self.haul = 0


@attrs.define
class Life:
    """One settler's."""

    work: deque[Entry] = attrs.Factory(lambda: deque(maxlen=LATELY))
    last: dict[str, Entry] = attrs.Factory(dict)  # the latest event of some kinds
    hungry_since: int = 0
    missed: int = 0  # suppers since then
    owing_since: int = 0
    roofless_since: int | None = None

    def miss_meal(self, event: Entry) -> None:
        before = self.last.get("went_hungry")
        # A spell is over when as many days have passed as it takes to eat the hunger off.
        if before is None or event["day"] - before["day"] > 3 + before["hunger"] // 100:
            self.hungry_since, self.missed = event["day"], 0
        self.missed += 1
        self.last["went_hungry"] = event


@attrs.frozen
class Trail:
    """What led up to `today` for one settler. A link with nothing to tell is an empty sentence."""

    voice: Voice
    past: Past
    life: Life
    name: str
    today: int

    def on(self, day: int) -> str:
        return self.voice.near(day, self.today)

    def dated(self, event: Entry | None) -> str:
        if event is None:
            return ""
        return with_aside(line_of(self.voice, [event]).text, self.on(event["day"]))

    def befell(self, kind: str, within: int = MEMORY) -> list[Entry]:
        return [
            e for e in self.past.events if e["event"] == kind and self.today - e["day"] < within
        ]

    def grievance(self, cause: str) -> list[str]:
        if cause == "no roof":
            return [self.roof() or f"{self.name} had long been without a roof."]
        return {"hunger": self.hunger, "cold": self.cold}.get(cause, self.debt)()

    def hunger(self, brief: bool = False) -> list[str]:
        last = self.life.last.get("went_hungry")
        if last is None or self.today - last["day"] > MEMORY // 2:
            share = 100 * self.voice.scenario.policy.rations // WHOLE
            policy = f"The colony's rule is to serve {share}% of a full meal." * (share < 100)
            return [*self.shortage(brief), policy]
        span = last["day"] - self.life.hungry_since + 1
        missed = self.life.missed
        often = f"on {number(missed)} of the {span} days" if missed < span else "every day"
        when = f"{often} from {self.voice.span(self.life.hungry_since, last['day'], self.today)}"
        went = f"{self.name} went hungry {when if span > 1 else 'on ' + self.on(last['day'])}"
        if last["cause"] == "could not pay":
            no_relief = f"{went}: the store had food, but gives none to those who cannot pay."
            return [self.earnings(), self.rolls(), no_relief]
        own = "" if brief else self.rolls() or self.idleness()
        return [*self.shortage(brief), own, f"{went}."]

    def shortage(self, brief: bool) -> list[str]:
        """How the colony came to have too little, in the order in which it happened."""
        days = [day for day in self.past.days if self.today - day.day < MEMORY]
        if not days:
            return []
        links = [self.best_of_it(days)]
        blows = self.blows()[: 1 if brief else BLOWS]
        links += [(event["day"], self.dated(event)) for event in blows]
        if cut := self.befell("rationing_began"):
            links.append((cut[-1]["day"], self.dated(cut[-1])))
        fed = [day.day for day in days if day.food_days > 0]
        if fed and fed[-1] < days[-1].day:
            links.append((fed[-1] + 1, f"The store was bare by {self.on(fed[-1] + 1)}."))
        chain = [text for _, text in sorted(links)]
        lately = [day for day in days[-LATELY:] if day.day]
        haul, mouths = sum(day.haul for day in lately), days[-1].population
        if not brief and len(lately) > 1 and haul < mouths * len(lately):
            got = f"only {counted(haul, 'meal')}" if haul else "no food"
            chain.append(
                f"In the last {counted(len(lately), 'day')} the colony brought in {got}, "
                f"with {counted(mouths, 'mouth')} to feed each day."
            )
        return chain

    def best_of_it(self, days: list[Day]) -> tuple[int, str]:
        """Where the trouble starts: a lean season's first day, or the day of the most food."""
        seasons = self.voice.scenario.seasons
        start, what = max(reversed(days), key=lambda day: day.food_days), ""
        for event in self.befell("season_began"):
            spec = seasons.get(event["season"])
            if spec and spec.lean and (found := [d for d in days if d.day == event["day"]]):
                start, what = found[0], line_of(self.voice, [event]).text.removesuffix(".")
        food = f"food for {counted(start.food_days, 'day')}"
        had = f"{counted(start.population, 'person')} had " + (
            food if start.food_days else "no food"
        )
        when = self.on(start.day)
        return start.day, f"{what} on {when}, when {had}." if what else f"On {when}, {had}."

    def blows(self) -> list[Entry]:
        """What cost the colony food or gave it mouths, the worst first, in meals roughly."""
        meals, scenario, heads = self.voice.meals, self.voice.scenario, self.past.population
        food_work = {name for name, spec in scenario.activities.items() if spec.yields in meals}
        costs = []
        for event in self.past.events:
            kind, age = event["event"], self.today - event["day"]
            cost = sum(meals.get(m[2], 0) * m[3] for m in event.get("moves", ()) if m[0] == "store")
            if kind == "party_arrived" and 10 * event["count"] >= heads:
                cost = event["count"] * age
            elif kind == "caravan_lost":
                cost = 3 * heads
            elif kind == "fortune" and (spec := scenario.fortunes.get(event["fortune"])):
                harms = [work for work, bonus in spec.checks.items() if bonus < 0]
                harms += [work for work, rate in spec.growth.items() if rate < WHOLE]
                if "outdoors" in harms or food_work.intersection(harms):
                    cost += min(age, event["days"]) * heads // 4
            if age < MEMORY and cost > heads // 2:
                costs.append((cost, event))
        return [event for _, event in sorted(costs, key=lambda pair: -pair[0])]

    def rolls(self) -> str:
        """How their latest rolled work went, with its last dice."""
        work = [e for e in self.life.work if "count" in e and self.today - e["day"] < MEMORY // 4]
        if not work:
            return ""
        activity = work[-1]["activity"]
        work = [event for event in work if event["activity"] == activity]
        got: Counter[str] = Counter()
        for event in work:
            got[event["item"]] += event["count"]
        empty = sum(not event["count"] and "progress" not in event for event in work)
        days = f"{counted(len(work), 'day')} of" if work[1:] else "day of"
        text = f"{self.name}'s last {days} {doing(activity)} came to "
        text += self.voice.amounts(got) or "nothing"
        if +got and empty:
            text += f", with {counted(empty, 'day')} empty-handed"
        dice = "; ".join(self.voice.roll(event).partition(";")[0] for event in work[-3:])
        return with_aside(text, f"{'lastly ' * (len(work) > 3)}{dice}")

    def idleness(self) -> str:
        if self.life.work and self.today - self.life.work[-1]["day"] > 2:
            return f"{self.name} had not worked since {self.on(self.life.work[-1]['day'])}."
        return ""

    def earnings(self) -> str:
        arrived = self.life.last.get("arrived", {}).get("day", 0)
        span = min(LATELY, self.today - max(0, arrived - 1))
        work = [event for event in self.life.work if self.today - event["day"] < span]
        if not span:
            return ""
        lately = f"In the last {counted(span, 'day')}" if span > 1 else "Today"
        if not work:
            return f"{lately} {self.name} did no work, and earned nothing."
        earned = 0
        for event in work:
            goods = event.get("count", 0) * self.voice.worth(event.get("item", ""))
            earned += event.get("wage", 0) + goods - event.get("used", 0)
        jobs = Counter(event["activity"] for event in work)
        job = f"{'mostly ' * (len(jobs) > 1)}{doing(jobs.most_common(1)[0][0])}"
        pay = f"earned {self.voice.money(earned)}" if earned > 0 else "earned nothing by it"
        return f"{lately} {self.name} worked {number(len(work))}, {job}, and {pay}."

    def debt(self) -> list[str]:
        scenario, life = self.voice.scenario, self.life
        owed = {name.replace("_", " "): line for name, line in scenario.budget.items() if line.owed}
        housed = life.roofless_since is None
        dues = {
            name: line.amount * (scenario.policy.tax_rate if line.tax else WHOLE) // WHOLE
            for name, line in owed.items()
            if housed or not line.rent
        }
        chain = []
        if life.owing_since:
            chain.append(
                f"{self.name} has not been clear of debt since {self.on(life.owing_since)}."
            )
        if daily := sum(dues.values()):
            chain.append(
                sentence(f"each day costs {self.voice.money(daily)} in {listed(dues)}, before food")
            )
        laid_up = life.last.get("laid_up")
        if laid_up and laid_up["day"] + laid_up["days"] >= life.owing_since > 0:
            chain.append(self.dated(laid_up))
        return [*chain, self.earnings(), self.rolls()]

    def roof(self) -> str:
        since = self.life.roofless_since
        return (
            "" if since is None else f"{self.name} had slept without a roof since {self.on(since)}."
        )

    def cold(self) -> list[str]:
        seasons = self.befell("season_began")[-1:]
        fires = self.befell("fires_went_out", MEMORY // 3)[-1:]
        return [*map(self.dated, seasons + fires), self.roof()]

    def ailment(self) -> list[str]:
        event = self.life.last.get("laid_up")
        if event is None:
            return []
        struck = [e for e in self.befell("fortune") if e["fortune"] == event["cause"]]
        return [self.dated(each) for each in [*struck[-1:], event]]

    def saving_throw(self, event: Entry) -> str:
        every = self.voice.scenario.rules.hunger.penalty_every
        tolls = {"hunger": event["hunger"] // every, "the cold": event["cold"]}
        toll = listed(
            f"{number(points)} off for {what}" for what, points in tolls.items() if points
        )
        text = f"The case turned grave, and {self.name} failed the saving throw"
        return with_aside(text + f", with {toll}" * bool(toll), self.voice.roll(event))

    def restlessness(self) -> str:
        event, traits = self.life.last.get("grew_restless"), self.voice.scenario.traits
        if event is None:
            return ""
        had = self.life.last.get("arrived", {}).get("traits", ())
        short = listed(name for name in had if name in traits and traits[name].patience < WHOLE)
        who = f"{self.name}, {short} by nature," if short else self.name
        return f"{who} began to talk of leaving on {self.on(event['day'])}."
