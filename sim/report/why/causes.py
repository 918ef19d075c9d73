"""The links of a chain of causes."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import attrs

from sim import events
from sim.core.units import WHOLE
from sim.events import Event, reasons
from sim.report.text.dice import roll
from sim.report.text.sentences.work import check_is_known, picked_bare
from sim.report.text.story import line_of
from sim.report.text.terms import Terms
from sim.report.text.words import counted, food_for, listed, number, the
from sim.report.why.journey import Link, in_order, journey
from sim.report.why.memory import IDLE, LAID_UP, LATELY, MEMORY, Day, Debt, Life, Past, pay
from sim.scenario.model.names import NeedName
from sim.scenario.model.specs import Effects
from sim.views.place import store_of

BLOWS = 3  # the most that one chain names
_E = TypeVar("_E", bound=Event)


@attrs.frozen
class Trail:
    """What led up to `today` for one settler. A link with nothing to tell is an empty sentence."""

    terms: Terms
    past: Past
    life: Life
    name: str
    today: int

    def on(self, day: int) -> str:
        return self.terms.near(day, self.today)

    def dated(self, event: Event | None) -> str:
        if event is None:
            return ""
        line = line_of(self.terms, [event])
        return line.marked(line.dated(self.terms, self.today))

    def befell(self, kind: type[_E], within: int = MEMORY) -> list[_E]:
        return [e for e in self.past.befell if isinstance(e, kind) and self.today - e.day < within]

    def matter(self, number: int) -> list[str]:
        return [self.dated(event) for event in self.befell(events.OfMatter) if event.id == number]

    def grievance(self, cause: str) -> list[str]:
        if cause == reasons.NO_ROOF:
            return [self.roof() or f"{self.name} had long been without a roof."]
        if cause in self.terms.lacks:
            return self.lack(self.terms.lacks[cause])
        links = {
            reasons.HUNGER: self.hunger,
            reasons.COLD: self.cold,
            reasons.DREAD: self.fear,
            reasons.DEBT: self.debt,
        }
        return links[cause]() if cause in links else []

    def fear(self) -> list[str]:
        lean, past = self.terms.lean(self.today), self.past
        blows = sorted(self.blows()[:BLOWS], key=lambda event: event.day)
        chain = [self.dated(event) for event in blows]
        if lean and lean.first > self.today:
            chain.append(
                f"With {lean.name} {counted(lean.first - self.today, 'day')} off and "
                f"{lean.until - lean.first} days long, {counted(past.population, 'person')} had "
                f"{food_for(past.food_days)}."
            )
        return chain

    def hunger(self, brief: bool = False) -> list[str]:
        last = self.life.went_hungry
        if last is None or self.today - last.day > MEMORY // 2:
            share = 100 * self.terms.scenario.policy.rations // WHOLE
            policy = (
                f"The colony's rule is to serve {share}% of a full meal." if share < 100 else ""
            )
            return [*self.shortage(brief), policy or self.short_rations()]
        span = last.day - self.life.hungry_since + 1
        missed = self.life.missed
        often = f"on {number(missed)} of the {number(span)} days" if missed < span else "every day"
        when = f"{often} from {self.terms.span(self.life.hungry_since, last.day, self.today)}"
        if span <= 2:
            when = f"on {self.terms.span(self.life.hungry_since, last.day, self.today, 'and')}"
        went = f"{self.name} went hungry {when}"
        if last.cause == "could not pay":
            no_relief = f"{went}: the store had food, but gives none to those who cannot pay."
            return [self.earnings(), self.rolls(), no_relief]
        own = "" if brief else self.rolls(MEMORY // 4) or self.idleness()
        if any(day.food_days for day in self.past.days if day.day == last.day):
            went += ", though others still had food of their own"
        return [*self.shortage(brief), own, f"{went}."]

    def lack(self, need: str) -> list[str]:
        """How a place came to be without water, air or the like."""
        scenario = self.terms.scenario
        if need not in scenario.needs:
            return []
        item = scenario.needs[need].item
        works = {name for name, spec in scenario.activities.items() if spec.yields == item}
        works |= {site.activity for site in scenario.sites.values() if site.yields == item}
        works |= {recipe.activity for recipe in scenario.recipes.values() if recipe.makes == item}

        def bears_on_it(effects: Effects | None) -> bool:
            if effects is None:
                return False
            thirsty = effects.needs.get(NeedName(need), WHOLE) > WHOLE
            return thirsty or not works.isdisjoint(_hindered(effects))

        seasons = self.befell(events.SeasonBegan)[-1:]
        links: list[Event] = [e for e in seasons if bears_on_it(scenario.seasons.get(e.season))]
        links += [
            event
            for event in self.befell(events.FortuneStruck, MEMORY // 2)
            if bears_on_it(scenario.fortunes.get(event.fortune))
            or any(move[2] == item and move[0].startswith("store") for move in event.moves)
        ][-BLOWS:]
        links += self.befell(events.GotLost, LATELY)[-1:]
        links += [e for e in self.befell(events.NeedRationed) if e.need == need][-1:]
        links += [e for e in self.befell(events.RanOut) if e.need == need][-1:]
        chain = [self.dated(event) for event in sorted(links, key=lambda event: event.day)]
        days = min(LATELY, self.today)
        if days > 1 and not self.past.on_road:
            lately = [work for work in self.past.yields if self.today - work.day < days]
            daily = round(sum(work.count for work in lately if work.item == item) / days)
            got = f"about {self.terms.amount(daily, item)} a day" if daily else "next to none"
            chain.append(
                f"Over the last {counted(days, 'day')} {self.past.place or 'the colony'} brought "
                f"in {got}, for {counted(self.past.population, 'person')}."
            )
        return chain

    def short_rations(self) -> str:
        cut, lifted = self.befell(events.RationingBegan), self.befell(events.RationingEnded)
        if not cut:
            return ""
        until = min((e.day for e in lifted if e.day > cut[-1].day), default=self.today)
        days = counted(max(1, until - cut[-1].day), "day")
        return f"{self.name} never missed a supper, but went {days} on short rations."

    def shortage(self, brief: bool, also: Sequence[Link] = ()) -> list[str]:
        """How the colony came to have too little, in the order in which it happened.

        What is `also` to be told takes its place among that.
        """
        days = [day for day in self.past.days if self.today - day.day < MEMORY]
        if not days:
            return in_order([], also)
        if self.past.on_road:
            return journey(self.terms, self.past, days, self.today, also)
        links = [self.start_of_it(days)]
        blows = self.blows()[: 1 if brief else BLOWS]
        # On the day of a founding, what befell them on the road came before it.
        told = [*(it for it in blows if it.on_road), *self.befell(events.OutpostFounded)]
        told += [it for it in blows if not it.on_road]
        links += [(event.day, self.dated(event)) for event in told]
        if cut := self.befell(events.RationingBegan):
            day = cut[-1].day
            links.append(
                (day, "Rations were cut at once." if day == links[0][0] else self.dated(cut[-1]))
            )
        fed = [day.day for day in days if day.food_days > 0]
        if fed and fed[-1] < days[-1].day:
            store = f"the store at {self.past.place}" if self.past.place else "the store"
            links.append((fed[-1] + 1, f"By {self.on(fed[-1] + 1)} {store} was bare."))
        chain = in_order(links, also)
        lately = [day for day in days[-LATELY:] if day.day]
        haul, mouths = sum(day.haul for day in lately), days[-1].population
        if not brief and len(lately) > 1 and haul < mouths * len(lately):
            daily = round(haul / len(lately))
            got = f"about {counted(daily, 'meal')} a day" if daily else "next to nothing"
            chain.append(
                f"Over the last {counted(len(lately), 'day')} "
                f"{self.past.place or 'the colony'} brought in "
                f"{got if haul else 'no food'}, with {counted(mouths, 'mouth')} to feed."
            )
        return chain

    def start_of_it(self, days: list[Day]) -> tuple[int, str]:
        """Where the trouble starts: a lean season's first day, or the day of the most food."""
        seasons = self.terms.scenario.seasons
        start, what = max(reversed(days), key=lambda day: day.food_days), ""
        for event in self.befell(events.SeasonBegan):
            spec = seasons.get(event.season)
            if spec and spec.lean and (found := [d for d in days if d.day == event.day]):
                start, what = found[0], line_of(self.terms, [event]).text.removesuffix(".")
        at = f" at {self.past.place}" if self.past.place else ""
        had = f"{counted(start.population, 'person')}{at} had {food_for(start.food_days)}"
        when = self.on(start.day)
        return start.day, f"{what} on {when}, when {had}." if what else f"On {when}, {had}."

    def blows(self) -> list[Event]:
        """What cost the colony food or gave it mouths, the worst first, in meals roughly."""
        meals, scenario, heads = self.terms.meals, self.terms.scenario, self.past.population
        food_work = {name for name, spec in scenario.activities.items() if spec.yields in meals}
        costs = []
        for event in self.past.befell:
            age = self.today - event.day
            losers = [store_of(self.past.place), store_of(event.place)]  # or porters bound for it
            cost = sum(meals.get(m[2], 0) * m[3] for m in event.moves if m[0] in losers)
            if isinstance(event, events.PartyArrived) and 10 * event.count >= heads:
                cost = event.count * age
            elif isinstance(event, events.CaravanLost):
                cost = 3 * heads
            elif isinstance(event, events.FortuneStruck) and (
                spec := scenario.fortunes.get(event.fortune)
            ):
                hindered = _hindered(spec)
                if "outdoors" in hindered or food_work & hindered:
                    cost += min(age, event.days) * heads // 4
            if age < MEMORY and cost > heads // 2:
                costs.append((cost, event))
        return [event for _, event in sorted(costs, key=lambda pair: -pair[0])]

    def rolls(self, within: int = LATELY) -> str:
        """How their latest rolled work went, with its last dice."""
        lately = (event for event in self.life.work if self.today - event.day < within)
        work = [event for event in lately if isinstance(event, events.Yielding)]
        if not work:
            return ""
        [(activity, _)] = Counter(event.activity for event in reversed(work)).most_common(1)
        work = [event for event in work if event.activity == activity]
        got: Counter[str] = Counter()
        for event in work:
            got[event.item] += event.count
        empty = sum(map(_came_to_nothing, work))
        days = f"{counted(len(work), 'try')} at" if work[1:] else "try at"
        text = f"{self.name}'s last {days} {self.terms.doing(activity)} came to "
        text += self.terms.amounts(got) or "nothing"
        if +got and empty:
            text += f", and {number(empty)} of them brought nothing"
        gathered = [event for event in work[-3:] if isinstance(event, events.Gathered)]
        if bare := [event for event in gathered if picked_bare(self.terms, event)]:
            text += f"; there was nothing left at {the(bare[-1].site)}"
        if not check_is_known(work[-1]):
            return f"{text}." if +got or empty == len(work) else ""  # a piece may be half made
        dice = "; ".join(
            roll(self.terms.scenario.rules, event).partition(";")[0] for event in work[-3:]
        )
        rolls = "last rolls" if len(work) > 3 else "rolls" if len(work) > 1 else "roll"
        return f"{text}. The {rolls}: {dice}."

    def idleness(self) -> str:
        if self.life.work and self.today - self.life.work[-1].day > 2:
            return f"{self.name} had not worked since {self.on(self.life.work[-1].day)}."
        return ""

    def earnings(self) -> str:
        arrived = self.life.arrived.day if self.life.arrived else 0
        span = min(LATELY, self.today - max(0, arrived - 1))
        work = [event for event in self.life.work if self.today - event.day < span]
        if not span:
            return ""
        lately = f"the last {counted(span, 'day')}" if span > 1 else "the one day so far"
        if not work:
            return f"{self.name} did no work in {lately}, and earned nothing."
        earned = sum(pay(self.terms, event) for event in work)
        jobs = Counter(event.activity for event in reversed(work))
        job = self.terms.doing(jobs.most_common(1)[0][0])
        if len(jobs) > 1:
            job = f"at work, mostly {job}"
        share = f"{number(len(work))} of " if len(work) < span else ""
        sum_ = self.terms.money(earned) if earned > 0 else "nothing"
        return f"{self.name} spent {share}{lately} {job}, and earned {sum_}."

    def debt(self) -> list[str]:
        scenario, life = self.terms.scenario, self.life
        owed = {name.replace("_", " "): line for name, line in scenario.budget.items() if line.owed}
        housed = life.roofless_since is None
        dues = {
            name: line.amount * (scenario.policy.tax_rate if line.tax else WHOLE) // WHOLE
            for name, line in owed.items()
            if housed or not line.rent
        }
        if not life.arrears:
            return ["The debt had been paid by then, but the grudge remained."]
        chain = [self.owing()]
        if daily := sum(dues.values()):
            chain.append(
                f"Each day costs {self.terms.money(daily)} in {listed(dues)}, before food."
            )
        debts = sorted(life.debts.items(), key=lambda pair: -pair[1].amount)[:3]
        if debts:
            spells = [self._run_up(how, debt) for how, debt in debts]
            chain.append(f"The debt grew {listed(spells)}.")
        if repaid := sum(debt.amount for debt in life.debts.values()) - life.arrears:
            chain.append(f"Better days paid off {self.terms.money(repaid)}.")
        if LAID_UP in dict(debts):
            chain.append(self.dated(life.laid_up))
        return [*chain, self.earnings(), self.rolls()]

    def _run_up(self, how: str, debt: Debt) -> str:
        days = f"by {self.terms.money(debt.amount)} in {counted(debt.days, 'day')}"
        if how in (IDLE, LAID_UP):
            return f"{days} {how}"
        daily = debt.earned // debt.days
        paid = f"about {self.terms.money(daily)} a day" if daily > 0 else "next to nothing"
        return f"{days} of {self.terms.doing(how)} that paid {paid}"

    def owing(self) -> str:
        since = self.life.owing_since
        return f"The debt goes back to {self.on(since)}." if since else ""

    def roof(self) -> str:
        since = self.life.roofless_since
        return (
            "" if since is None else f"{self.name} had slept without a roof since {self.on(since)}."
        )

    def cold(self) -> list[str]:
        seasons = self.befell(events.SeasonBegan)[-1:]
        fires = self.befell(events.FiresWentOut, MEMORY // 3)[-1:]
        return [*map(self.dated, [*seasons, *fires]), self.roof()]

    def ailment(self) -> list[str]:
        event = self.life.laid_up
        if event is None:
            return []
        struck = [e for e in self.befell(events.FortuneStruck) if e.fortune == event.cause]
        lacked = self.lack(self.terms.lacks[event.cause]) if event.cause in self.terms.lacks else []
        return [*lacked, *(self.dated(each) for each in (*struck[-1:], event))]

    def saving_throw(self, event: events.Died) -> str:
        rules = self.terms.scenario.rules
        hunger = (event.hunger or 0) // rules.hunger.penalty_every
        tolls = {what: n for what, n in (("hunger", hunger), ("the cold", event.cold)) if n}
        if not event.dice:
            weakened = f", weakened by {listed(tolls)}," if tolls else ""
            return f"The case turned grave, and {self.name}{weakened} did not pull through."
        toll = listed(f"{number(points)} off for {what}" for what, points in tolls.items())
        text = f"The case turned grave, and {self.name} failed the {roll(rules, event)}"
        return text.replace("saving throw", "saving throw:") + (f", with {toll}." if toll else ".")

    def restlessness(self) -> str:
        event, traits = self.life.grew_restless, self.terms.scenario.traits
        if event is None:
            return ""
        had = self.life.arrived.traits if self.life.arrived else []
        short = listed(name for name in had if name in traits and traits[name].patience < WHOLE)
        who = f"{self.name}, {short} by nature," if short else self.name
        return f"{who} first talked of leaving on {self.on(event.day)}."


def _hindered(effects: Effects) -> set[str]:
    """The kinds of work that go worse under them."""
    harder = {work for work, bonus in effects.checks.items() if bonus < 0}
    return harder | {work for work, rate in effects.growth.items() if rate < WHOLE}


def _came_to_nothing(work: events.Yielding) -> bool:
    if isinstance(work, events.Crafted) and (work.progress or not check_is_known(work)):
        return False
    return not work.count
