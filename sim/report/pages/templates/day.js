"use strict";
// The slider, and all that it shows of one day. Nothing here reads more than that day.

const Day = (() => {
  const slider = $("slider");
  const MOST_NAMED = 24, MOST_DICE = 12, MOST_ROWS = 200;
  const showMap = DATA.map && Abroad.chart($("map"));
  let playing = 0, settling = 0, where = 0; // which settlement is shown
  const hereOn = (group, day) => stateOn(own(group, DATA.settlements[where].key), day);
  const crewsOn = (day) => DATA.crews[day].filter((crew) => crew[1] === where).map(([job, , ...rest]) => [job, ...rest]);
  const hungryOn = (day) => DATA.hungry[day].find(([at]) => at === where)?.slice(1) ?? [0];

  function skyOn(day, omens = [], stage = "") {
    const sky = stateOn("sky", day), season = sky.get("season") ?? "", weather = sky.get("weather") ?? "";
    const falling = DATA.look !== "north" && /sand|dust/i.test(weather) ? "dust"
      : DATA.look === "space" || /sand|dust/i.test(weather) ? false : /snow|blizzard|sleet/i.test(weather) ? "snow" : /rain|storm|monsoon/i.test(weather) && "rain";
    return {
      look: DATA.look !== "north" ? `${DATA.look}${sky.get("lean") ? " lean" : ""}` : sky.get("cold") ? "winter" : /autumn|fall|harvest/i.test(season) ? "autumn" : /spring|thaw/i.test(season) && "spring",
      falling, overcast: Boolean((falling && DATA.look !== "space") || sky.get("foul")),
      words: [capital(stage), capital(sky.get("words") ?? ""), ...omens].filter(Boolean).join(" · "),
    };
  }

  function placeOf({ kind, target, activity }, places) {
    if (kind === "scout") return places.find((place) => place.kind === "scout");
    if (kind !== "gather") return kind;
    return places.find((place) => place.kind === (target ? "site" : "wilds") && place.name === (target || activity));
  }
  const WORKED_AT = DATA.settlements.map(({ places }) => DATA.jobs.map((job) => placeOf(job, places)));

  const shut = (due) => (due ? `Not here. Next due on day ${due}.` : "Not here today.");

  function sceneOn(day, figures) {
    const [here, land, works, markets] = ["here", "land", "works", "markets"].map((group) => hereOn(group, day));
    const crews = new Map(), workedAt = WORKED_AT[where];
    for (const [job, count, ...ids] of crewsOn(day)) {
      const crew = crews.get(workedAt[job]) ?? { count: 0, ids: [] };
      crews.set(workedAt[job], { count: crew.count + count, ids: [...crew.ids, ...ids] });
    }
    function place(one) {
      const { kind, name } = one, dead = figures.get("deaths");
      if (kind === "graves") return dead && { count: dead, ids: People.dead(day), words: `${figure(dead)} dead` };
      if (kind === "site") {
        const [stock, full] = land.get(name) ?? [];
        const words = `${name}: ${figure(stock)} left of ${figure(full)}`;
        return land.has(name) && { words, share: Math.min(1, stock / Math.max(1, full)) };
      }
      if (kind === "wilds") return here.has("stands") && { words: name, label: DATA.jobs[workedAt.indexOf(one)].doing };
      if (kind === "scout") return crews.has(one) && { words: name };
      const [open, due] = markets.get(name) ?? [];
      return markets.has(name) && { absent: !open, label: open ? name : `${name} (away)`, words: open ? name : shut(due) };
    }
    function building({ name }) {
      const [standing, damaged, planned, done] = works.get(name) ?? [0, 0, 0, 0];
      const parts = [standing && `${standing} standing`, damaged && `${damaged} damaged`, planned && `the next ${done}% built`];
      return { standing, damaged, planned, share: done / 100, words: `${name}: ${parts.filter(Boolean).join(", ")}` };
    }
    return {
      settlement: DATA.settlements[where], sky: skyOn(day, here.get("omens"), here.get("stage")), crews, place, building, ailment: (id) => People.trait(id, "ailment", day),
      hungry: new Set(hungryOn(day).slice(1)), homeless: here.get("homeless") ?? 0, lodged: here.get("lodged") ?? 0,
      deserted: !here.get("population"),
    };
  }

  function story(day) {
    const tales = TALES[day].map((tale) => el("li", {}, told(tale)));
    const routine = DATA.routines[day];
    if (!tales.length && !routine) return nothing("Nothing stirred.");
    return [el("ul", { class: "tales" }, tales), routine && el("p", { class: tales.length > 0 && "faint" }, People.linked(routine, { day }))];
  }

  const named = (count, ids) => [
    spaced(ids.slice(0, MOST_NAMED).map((id, n, shown) => el("span", {}, settlerLink(id), n + 1 < shown.length && ","))),
    count > MOST_NAMED && ` and ${figure(count - MOST_NAMED)} more`,
  ];

  function abroad(day) {
    const parties = Abroad.parties(day), caches = Abroad.caches(day);
    const hungry = new Set(DATA.hungry[day].flatMap((row) => row.slice(2)));
    const title = (mark) => el("b", {}, capital(mark.name), mark.secret && [" ", secretTag()]);
    function party(mark) {
      const unfed = mark.ids.filter((id) => hungry.has(id)).length;
      return el("li", {}, title(mark), named(mark.count, mark.ids), el(
        "p", { class: "faint" }, `${capital(mark.doing)}. ${capital(mark.food)}.`, unfed > 0 && el("span", { class: "danger" }, ` ${unfed} hungry.`)));
    }
    return [
      el("h3", {}, "On the road"), parties.length ? el("ul", {}, parties.map(party)) : nothing("Nobody is out."),
      caches.length > 0 && [el("h3", {}, "Caches"), el("ul", {}, caches.map((mark) =>
        el("li", {}, title(mark), el("p", { class: "faint" }, mark.at ? `At ${mark.at}: ${mark.words}` : capital(mark.words)))))],
    ];
  }

  // The settlement's own figures, or why it has none.
  function its(day) {
    const { key } = DATA.settlements[where], mark = Abroad.settlements(day).find((each) => each.key === key);
    if (!mark) return day < tracks(own("here", key)).stands[0][0] ? "Not founded yet." : "Given up.";
    const treasury = hereOn("store", day).get("coin");
    return [mark.secret && [secretTag(), " "], capital(mark.words), treasury && ` Treasury ${money(treasury)}.`];
  }

  function crewList(day) {
    const line = (words, count, ids) => el("li", {}, el("b", {}, capital(words)), named(count, ids));
    const [hungry, ...unfed] = hungryOn(day), crews = crewsOn(day).sort((a, b) => b[1] - a[1]);
    if (!crews.length) return nothing(DATA.crews[day].length ? "Nobody is here." : "Nobody is left.");
    return el(
      "ul", {}, hungry > 0 && line("hungry", hungry, unfed),
      crews.map(([job, count, ...ids]) => line(DATA.jobs[job].task, count, ids)),
    );
  }

  const capped = (rows, draw) => [
    draw(rows.slice(0, MOST_ROWS)), rows.length > MOST_ROWS && nothing(`And ${figure(rows.length - MOST_ROWS)} more.`),
  ];

  function store(day) {
    const isFood = (item) => Object.hasOwn(tracks("meals"), item);
    const goods = [...hereOn("store", day)].filter(([item]) => item !== "coin")
      .sort(([a], [b]) => isFood(b) - isFood(a) || a.localeCompare(b));
    const standing = [...hereOn("works", day)].map(([name, [count, damaged, planned, done]]) => [
      [name, el("span", { class: "faint" }, damaged > 0 && `, ${damaged} damaged`, planned > 0 && `, next ${done}%`)], count,
    ]);
    return [
      goods.length ? capped(goods, (rows) => ledger(null, rows.map(([item, count]) => [item, figure(count)]))) : nothing("The store is bare."),
      standing.length > 0 && [el("h3", {}, "Buildings"), ledger(null, standing)],
    ];
  }

  function stalls(day) {
    const dice = (faces) => el("span", { class: "dice" }, spaced(
      faces.slice(0, MOST_DICE).map((face, n) => el(n ? "span" : "b", {}, face))), faces.length > MOST_DICE && " …");
    const ware = ([item, [count, lot, price, faces]]) => [
      [item, lot > 1 && el("span", { class: "faint" }, ` ×${lot}`), dice(faces)], figure(count), money(price),
    ];
    const markets = [...hereOn("markets", day)].sort((a, b) => b[1][0] - a[1][0]);
    return markets.map(([name, [open, due]]) => {
      const wares = [...stateOn(`stall:${name}`, day)].sort(([a], [b]) => a.localeCompare(b));
      const rolled = wares.some(([, [, , , faces]]) => faces.length);
      return [el("h3", {}, name), wares.length
        ? capped(wares, (rows) => ledger([rolled ? "Wares and price dice" : "Wares", "Stock", "Price"], rows.map(ware)))
        : nothing(open ? "Sold out." : shut(due))];
    });
  }

  function show(wanted) {
    const day = Math.max(0, Math.min(DATA.day, wanted)), figures = stateOn("figures", day);
    slider.value = day;
    slider.setAttribute("aria-valuetext", `Day ${day}, ${DATA.dates[day]}`);
    $("day").textContent = day;
    $("date").textContent = [DATA.weekdays[day], DATA.dates[day]].filter(Boolean).join(", ");
    for (const key of ["population", "deaths", "food_days"]) $(key).textContent = figure(figures.get(key) ?? 0);
    $("treasury").textContent = money(figures.get("treasury") ?? 0);
    Picture.draw(sceneOn(day, figures));
    put($("story"), story(day));
    put($("crews"), crewList(day));
    put($("store"), store(day));
    put($("stalls"), stalls(day));
    if ($("its")) put($("its"), its(day));
    if ($("abroad")) put($("abroad"), abroad(day));
    if (showMap) showMap(day);
    dispatchEvent(new Event("daychange"));
    clearTimeout(settling);
    settling = setTimeout(() => dispatchEvent(new Event("daysettled")), 200);
  }
  const today = () => slider.valueAsNumber;

  function play(on) {
    clearInterval(playing);
    if (on && today() === DATA.day) show(0);
    playing = on && setInterval(() => (today() < DATA.day ? show(today() + 1) : play(false)), 160);
    $("play").textContent = on ? "Pause" : "Play";
  }
  function go(day) {
    play(false);
    show(day);
  }

  slider.addEventListener("input", () => go(today()));
  $("play").addEventListener("click", () => play(!playing));
  $("back").addEventListener("click", () => go(today() - 1));
  $("on").addEventListener("click", () => go(today() + 1));
  addEventListener("keydown", (key) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key.key];
    const taken = key.target.matches("select, [type=search]") || key.altKey || key.ctrlKey || key.metaKey;
    if (!step || taken || $("card").open) return;
    key.preventDefault();
    go(today() + step * (key.shiftKey ? 10 : 1));
  });
  addEventListener("click", (click) => {
    const link = click.target.closest("[data-day]");
    if (!link) return;
    $("card").close();
    remember();
    history.pushState(null, ""); // so that Back returns to the day and the spot that were left
    go(Number(link.dataset.day));
    remember();
    $("days").scrollIntoView();
    slider.focus({ preventScroll: true });
  });
  matchMedia("screen and (max-width: 699px)").addEventListener("change", () => show(today()));

  // The rail shows the lean seasons, and a notch for each grave day.
  const along = (day) => `${(100 * day) / Math.max(1, DATA.day)}%`;
  const mark = (kind, first, last) => el("i", { class: kind, style: `left:${along(first)};width:${along(last - first)}` });
  put(
    $("notches"),
    SEASONS.filter((span) => span.lean).map((span) => mark("lean", span.first, span.last)),
    TALES.flatMap((tales, day) => (tales.some((tale) => tale.weight > MAJOR) ? [mark("grave", day, day)] : [])),
  );
  for (const control of [slider, $("play"), $("back"), $("on")]) control.disabled = !DATA.day;

  function visit(nth, day) {
    where = nth;
    $("stalls").hidden = !Object.keys(tracks(own("markets", DATA.settlements[nth].key))).length;
    document.querySelectorAll("#settlements button").forEach((button, n) => button.setAttribute("aria-pressed", n === nth));
    show(day);
  }
  const names = DATA.settlements.map(({ key }) => key || DATA.name);
  if ($("settlements")) {
    put($("settlements"), names.length === 1 ? el("b", {}, names[0])
      : names.map((name, nth) => el("button", { type: "button", click: () => visit(nth, today()) }, name)));
  }

  // The browser's history keeps the day and the place. A page that has been brought up to date
  // since opens on its last day.
  const remember = () => history.replaceState({ day: today(), where, last: DATA.day }, "");
  function recall() {
    const kept = history.state;
    if (kept?.last !== DATA.day || !DATA.settlements[kept.where]) return false;
    play(false);
    visit(kept.where, kept.day);
    return true;
  }
  addEventListener("daysettled", remember);
  addEventListener("popstate", () => recall() || remember());
  if (!recall()) visit(0, DATA.day);

  return { go, today };
})();
