"use strict";
// The charts of a run. Each answers the question above it.

(() => {
  const DAYS = DATA.dates.map((_, day) => day);
  const MOST_LAYERS = 6;
  const daily = (track) => DAYS.map((day) => (track ? valueOn(track, day) : 0));
  const series = (key) => daily(tracks("figures")[key]);
  const some = (values) => values.some(Boolean);
  const sum = (values) => values.reduce((total, value) => total + value, 0);

  // Day-to-day jitter hides the shape of a long run, so stacks show the mean of a few days.
  const stride = Math.ceil(DATA.day / 90);
  const means = (values) => Array.from({ length: Math.ceil(DATA.day / stride) }, (_, n) => {
    const part = values.slice(1 + n * stride, 1 + (n + 1) * stride);
    return Math.round((10 * sum(part)) / part.length) / 10;
  });
  const averaged = stride > 1 ? `, as a mean of ${stride} days` : "";
  const stack = (layers) => layers.filter(([, values]) => some(values))
    .map(([name, values], n) => Charts.area(n, name, means(DAYS), means(values)));

  // The big events of these kinds, as signs along the top. A death leads to the card of the dead.
  const marks = (kinds) => TALES.flat().filter((tale) => tale.weight >= MAJOR && tale.day && kinds.includes(tale.kind)).map((tale) => ({
    day: tale.day, weight: tale.weight, grave: tale.weight > MAJOR, sign: SIGNS.get(tale.kind), words: `Day ${tale.day}: ${tale.text.slice(0, 240)}`,
    to: { "data-day": tale.day, "data-settler": tale.kind === "died" && tale.settlers.find((id) => DATA.settlers[id].went === tale.day) },
  }));

  function chart(question, answer, kinds, series, suffix = "", tool = "") {
    const node = el("div", { class: "chart", role: "group", "aria-label": `A chart: ${answer}` }), cursor = el("i", { class: "cursor screen" });
    $("charts").querySelector(".grid").append(el("figure", { class: "panel" }, tool, el("figcaption", {}, question, el("small", {}, answer)), node));
    const draw = () => Charts.draw(node, () => ({
      days: [0, DATA.day], series: series(), seasons: SEASONS, marks: marks(kinds), suffix, over: cursor, choose: Day.go,
    }));
    const follow = () => (cursor.style.left = `${(100 * Day.today()) / DATA.day}%`);
    addEventListener("daychange", follow);
    follow();
    setTimeout(draw); // once they all have their places, and one at a time so that the page answers
    return draw;
  }

  const lines = (named) => named.filter(([, values], n) => !n || some(values))
    .map(([name, values], n) => Charts.line(n, name, DAYS, values, { width: DATA.day > 720 ? 1.3 : 2 }));

  function foods() {
    const layers = Object.entries(tracks("meals")).map(([name, track]) => [name, daily(track)]).sort((a, b) => sum(b[1]) - sum(a[1]));
    const rest = layers.splice(MOST_LAYERS);
    return [...layers, ["other food", DAYS.map((day) => sum(rest.map(([, values]) => values[day])))]];
  }

  function work() {
    const sorts = {
      food: "getting food", preserve: "preserving", materials: "materials", craft: "crafting", build: "building",
      labour: "public work", scout: "public work", ill: "laid up", rest: "at rest", road: "on the road",
    };
    const hands = new Map(Object.values(sorts).map((name) => [name, DAYS.map(() => 0)]));
    DATA.crews.forEach((crews, day) => crews.forEach(([job, , count]) => {
      const layer = hands.get(sorts[DATA.jobs[job].sort || DATA.jobs[job].kind]);
      if (layer) layer[day] += count;
    }));
    return [...hands];
  }

  // For each market, the price of one item or else the mean of all, as so many times their cost.
  function prices(wanted) {
    return DATA.settlements.flatMap(({ key }) => Object.keys(tracks(own("markets", key)))).slice(0, MOST_LAYERS).flatMap((market, n) => {
      const wares = Object.entries(tracks(`stall:${market}`)).filter(([item]) => DATA.costs[item] > 0 && (!wanted || item === wanted));
      const points = new Map();
      for (const [item, [days, values]] of wares) {
        days.forEach((day, nth) => {
          if (!values[nth] || (!wanted && values[nth - 1]?.[0] >= values[nth][0])) return;
          const [, lot, price] = values[nth], spot = day - (day % (DATA.day > 720 ? stride : 1));
          points.set(spot, [...points.get(spot) ?? [], price / lot / DATA.costs[item]]);
        });
      }
      const days = [...points.keys()].sort((a, b) => a - b);
      const ratios = days.map((day) => Math.round((100 * sum(points.get(day))) / points.get(day).length) / 100);
      return days.length ? [Charts.line(n, market, days, ratios, { points: days.length <= 60, width: 1.2 })] : [];
    });
  }

  if (!DATA.day) {
    $("key").textContent = "No day has been played yet, so there is nothing to chart.";
    return;
  }
  put($("key"), $("whose") && "These count all places and parties together. ",
    SEASONS.some((span) => span.lean) && "Lean seasons are shaded blue. ",
    "▲ arrivals, ▼ leavers, † deaths, ! hardship, ★ fortune, ◆ discovery, × a lost caravan. ",
    el("span", { class: "screen" }, "Click a chart to go to that day, or a sign for its story."));
  chart("Who is here, and how are they?", "People", ["died", "wiped_out", "left", "arrived", "stage_reached", "stage_lost"], () => lines([
    ["people", series("population")], ["hungry", series("hungry")], ["laid up", series("ill")],
    ["dead", series("deaths")], ["without a roof", series("homeless")],
  ]));
  chart("How long would the food last?", "Days of full meals for everybody", ["famine_began", "rationing_began", "arrived", "fortune"],
    () => lines([["days of food", series("food_days")]]));
  chart("What is there to eat?", `Meals in the store and in packs${averaged}`, ["fortune", "caravan_lost"], () => stack(foods()));
  chart("Where does the work go?", `People at each kind of work${averaged}`, ["discovered", "famine_began", "fires_went_out"], () => stack(work()));
  const [coin, worth] = COINS.find(([, each]) => each * 3 <= series("treasury").reduce((a, b) => Math.max(a, b))) ?? COINS.at(-1);
  chart("Who has the money?", `In ${coin}. Purses include what the store owes`, ["fortune", "caravan_lost"], () => lines(
    [["treasury", "treasury"], ["settlers' purses", "purses"], ["their arrears", "arrears"]]
      .map(([name, key]) => [name, series(key).map((amount) => amount / worth)])));
  const wares = Object.keys(DATA.costs).filter((item) => DATA.costs[item]).sort((a, b) => a.localeCompare(b));
  if (wares.length) {
    const choice = el("select", { class: "screen", "aria-label": "Item" },
      el("option", { value: "" }, "All new stock"), wares.map((item) => el("option", { value: item }, item)));
    choice.addEventListener("change", chart("How dear are the traders?", "Price, as so many times the reference cost", ["caravan_lost"],
      () => prices(choice.value), "×", choice));
  }
})();
