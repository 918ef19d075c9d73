"use strict";
// The charts of a run. Each answers the question above it.

(() => {
  const DAYS = DATA.dates.map((_, day) => day);
  const RANGE = [0, DATA.day];
  const MOST_MARKS = 30, MOST_LAYERS = 6;
  const daily = (track) => DAYS.map((day) => (track ? valueOn(track, day) : 0));
  const series = (key) => daily(tracks("figures")[key]);
  const some = (values) => values.some(Boolean);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const cursors = [];

  // Day-to-day jitter hides the shape of a long run, so stacks show the mean of a few days.
  const stride = Math.ceil(DATA.day / 90);
  const means = (values) => Array.from({ length: Math.ceil(DATA.day / stride) }, (_, n) => {
    const part = values.slice(1 + n * stride, 1 + (n + 1) * stride);
    return Math.round((10 * sum(part)) / part.length) / 10;
  });
  const averaged = stride > 1 ? `, as a mean of ${stride} days` : "";
  const stack = (layers) => layers.filter(([, values]) => some(values))
    .map(([name, values], n) => Charts.area(n, name, means(DAYS), means(values)));

  // The weightiest events of these kinds, as signs along the top, and no two on one spot.
  function marks(kinds) {
    const spots = new Map();
    for (const tale of TALES.flat().filter((each) => each.weight >= MAJOR && each.day && kinds.includes(each.kind))) {
      const spot = Math.round((MOST_MARKS * tale.day) / DATA.day);
      if (!(spots.get(spot)?.weight >= tale.weight)) spots.set(spot, tale);
    }
    return [...spots.values()].map((tale) => ({
      x: tale.day, y: 1, yref: "paper", yanchor: "top", showarrow: false, text: SIGNS.get(tale.kind),
      font: { size: 14, color: Charts.colour(tale.weight > MAJOR ? "danger" : "faint") },
      hovertext: `Day ${tale.day}: ${tale.text.slice(0, 240).match(/.{1,44}(\s|$)|.{44}/g).map(Charts.text).join("<br>")}`,
    }));
  }

  function chart(question, answer, kinds, traces, yaxis = {}, tool = "") {
    const node = el("div", { class: "chart", role: "img", "aria-label": `A chart: ${answer}` }), cursor = el("i", { class: "cursor screen" });
    $("charts").querySelector(".grid").append(
      el("figure", { class: "panel" }, tool, el("figcaption", {}, question, el("small", {}, answer)), el("div", { class: "plot" }, node, cursor)));
    const draw = () => Charts.draw(node, () => {
      const { shapes, annotations } = Charts.seasons(SEASONS), drawn = traces();
      const stacked = drawn[0]?.stackgroup && drawn[0].y.map((_, n) => sum(drawn.map((trace) => trace.y[n])));
      const top = (stacked || drawn.flatMap((trace) => trace.y)).reduce((most, y) => Math.max(most, y), 0) || 1;
      return { traces: drawn, layout: {
        shapes, annotations: [...annotations, ...marks(kinds)], showlegend: true,
        xaxis: { range: RANGE, tickprefix: "day ", tickformat: "d", hoverformat: "d", nticks: 6, dtick: DATA.day < 6 ? 1 : undefined },
        yaxis: { range: [0, top * 1.14], ...yaxis },
      } };
    });
    function follow() {
      const plot = node.querySelector(".nsewdrag"); // what Plotly lays over the plotted area
      if (!plot) return;
      const { x, width, height } = plot;
      cursor.style.height = `${height.baseVal.value}px`;
      cursor.style.transform = `translateX(${x.baseVal.value + (width.baseVal.value * Day.today()) / DATA.day}px)`;
    }
    cursors.push(follow);
    // One at a time, so that the page answers while they are drawn.
    setTimeout(() => draw().then(() => {
      node.on("plotly_afterplot", follow);
      node.on("plotly_click", (click) => Day.go(Math.round(click.points[0].x)));
      follow();
    }));
    return draw;
  }

  const lines = (named) => named.filter(([, values], n) => !n || some(values))
    .map(([name, values], n) => Charts.line(n, name, DAYS, values, { line: { width: DATA.day > 720 ? 1.3 : 2 } }));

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
      return days.length ? [Charts.line(n, market, days, ratios, { mode: days.length > 60 ? "lines" : "lines+markers", line: { width: 1.2 } })] : [];
    });
  }

  if (!DATA.day) {
    $("key").textContent = "No day has been played yet, so there is nothing to chart.";
    return;
  }
  $("key").textContent = ($("whose") ? "These count all places and parties together. " : "") +
    `${SEASONS.some((span) => span.lean) ? "Lean seasons are shaded blue. " : ""}` +
    "▲ arrivals, ▼ leavers, † deaths, ! hardship, ★ fortune, ◆ discovery, × a lost caravan. Click a chart to go to that day.";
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
      () => prices(choice.value), { ticksuffix: "×" }, choice));
  }
  addEventListener("daychange", () => cursors.forEach((follow) => follow()));
})();
