"use strict";
// The settlers' cards, the threads and the chronicle.

(() => {
  const URGENCY = ["hungry", "ill", "restless", "away"];
  const REACH = 44; // pixels from a tap to a figure
  const BATCH = 120;
  const EVERY_TALE = TALES.flat();
  let printing = false, rosterDay, cardDay;

  // Long lists are drawn a batch at a time, but printed whole.
  function batched(node, things, draw, from = 0, batch = BATCH) {
    const size = printing ? things.length : batch;
    const left = things.length - from - size;
    const more = el("button", { type: "button", class: "more", click() {
      more.remove();
      batched(node, things, draw, from + size, batch);
    } }, `Show more (${figure(left)} left)`);
    return fill(node, {}, [things.slice(from, from + size).map(draw), left > 0 && more]);
  }
  const dated = (tale, words = DATA.dates[tale.day]) => el("li", {}, dayLink(tale.day, words), told(tale));

  const step = ([day, text, secret]) => dated({ day, text, secret, weight: NEWS });
  const person = (name) => (People.numbers.has(name) ? settlerLink(People.numbers.get(name)) : name);
  const people = (names) => names.flatMap((name, n) => [n > 0 && ", ", person(name)]);
  const aged = ({ age }) => age !== null && (age ? `aged ${age}` : "not a year old");

  // Its steps are drawn when it is opened.
  function thread(one) {
    const [first, last] = [one.steps[0], one.steps.at(-1)].map(([day]) => DATA.dates[day]);
    const node = el(
      "details", { class: `panel thread ${one.open ? "" : "closed"}`, toggle() {
        if (node.querySelector("ul")) return;
        node.append(batched(el("ul", { class: "annal" }), one.steps, step), el("p", { class: "screen" }, people(one.who.slice(0, 8))));
      } },
      el("summary", {}, el("b", {}, one.title), " ", one.open && el("span", { class: "tag good" }, "open"),
        el("small", {}, `${first === last ? first : `${first} to ${last}`}, in ${counted(one.steps.length, "step")}. ${one.stands}`)),
    );
    return node;
  }

  function threads() {
    const fits = finder($("whose-thread").value);
    const found = DATA.threads.filter((one) => fits(`${one.title} ${one.kind} ${one.who.join(" ")} ${one.steps.join(" ").replaceAll(" died", " died †")}`));
    const open = found.filter((one) => one.open).length;
    $("thread-count").textContent = `${figure(open)} open, ${figure(found.length - open)} closed`;
    batched(put($("skein")), found, thread, 0, 18);
  }

  function tie([what, to, since, because, secret], came, day) {
    const other = People.numbers.has(to) && People.on(People.numbers.get(to), day);
    return el(
      "li", {}, capital(what), other.gone && (other.state === "died" ? " (dead)" : " (gone)"), ": ", person(to),
      el("span", { class: "faint" }, since > came && `, since ${DATA.dates[since]}`, because && ` (${because})`), secret && [" ", secretTag()],
    );
  }

  const part = (heading, ...body) => el("div", {}, el("h3", {}, heading), body);

  // What is known only of how things stand now, or of how they ended.
  function lately(one) {
    const purse = [["coin", one.coin], ["owed by the store", one.tally], ["arrears", one.arrears]]
      .filter(([, sum], n) => sum || !n).map(([words, sum]) => [words, money(sum)]);
    const goods = Object.entries(one.goods).map(([item, count]) => [item, figure(count)]);
    return [
      part("Why", el("p", {}, el("b", {}, one.headline)), el("ol", {}, one.why.map((link) => el("li", {}, People.linked(link))))),
      el(
        "div", { class: "grid" },
        !one.gone && part("Belongings", ledger(null, [...purse, ...goods])),
        one.budget.length > 0 && part("Budget", ledger(
          ["", "A day", "Last paid", "Put by"], one.budget.map(([line, ...sums]) => [line, ...sums.map((sum) => (sum ? money(sum) : "–"))]))),
      ),
      one.work.length > 0 && part("Days spent", el("p", {}, one.work.map(([doing, days]) => `${doing} ${figure(days)}`).join(" · "))),
    ];
  }

  function thatDay(one, day) {
    const job = DATA.jobs[DATA.crews[day].find((crew) => crew.includes(one.id, 3))?.[0]], last = one.went ?? DATA.day;
    const troubles = one.troubles.map((trouble) => (trouble === "ill" ? `laid up with ${one.ailment}` : trouble));
    const working = day > 0 && job && !["ill", "away"].includes(job.kind) && !one.player;
    return part(
      "That day", working && el("p", {}, `${capital(job.task)}.`),
      el("p", {}, el("b", {}, `${working ? "By nightfall, " : ""}${one.name} was ${troubles.join(", and ") || "well, fed and out of debt"}.`)),
      el("p", { class: "screen" }, el("button", { type: "button", id: "latest", click: () => open(one.id, last) }, `See day ${last}, with why${one.went === null ? " and belongings" : ""}`)),
    );
  }

  const head = (title) => el("header", {}, el("h2", { id: "card-name" }, title),
    el("button", { type: "button", "aria-label": "Close", click: () => $("card").close() }, "×"));

  // As on a day, or on their first if that is later.
  function open(id, wanted = Day.today()) {
    const day = Math.max(wanted, DATA.settlers[id].came), one = People.on(id, day), latest = one.gone || day === DATA.day;
    const [scores, ties, mates] = [People.trait(id, "scores", day), People.ties(id, day), People.housemates(id, day)];
    const theirs = DATA.threads.filter((each) => each.who.slice(0, 8).includes(one.name) && each.steps[0][0] <= day);
    const life = one.life.filter(([on]) => on <= day);
    put($("card"), el(
      "article", {},
      head(one.name),
      el("p", { class: "dateline" }, [
        capital([one.nature, aged(one)].filter(Boolean).join(", ")), `${one.born ? "Born" : "Came"} on ${DATA.dates[one.came]}`,
        one.gone ? `As last seen, on day ${one.went}` : `As on day ${day}`,
      ].filter(Boolean).join(" · ")),
      one.note && el("blockquote", {}, People.linked(one.note), " ", one.secret && secretTag()),
      scores && el("dl", { class: "figures scores" }, scores.map((score, n) =>
        el("div", {}, el("dt", {}, DATA.abilities[n].slice(0, 3)), el("dd", {}, score > 0 ? `+${score}` : score)))),
      one.trained && el("p", {}, `Trained in ${one.trained}.`),
      one.want && el("p", {}, `${one.name} wants `, People.linked(one.want), "."),
      mates.length > 0 && el("p", {}, "Lives with ", people(mates), "."),
      ties.length > 0 && part("Ties", el("ul", { class: "ties" }, ties.map((each) => tie(each, one.came, day)))),
      latest ? lately(one) : thatDay(one, day),
      life.length > 0 && part("Life story", batched(el("ul", { class: "annal" }), life, step)),
      theirs.length > 0 && part("Threads", batched(el("div"), theirs, thread, 0, 6)),
    ));
    // Their own name leads nowhere.
    for (const own of $("card").querySelectorAll(`a[data-settler="${id}"]`)) own.replaceWith(own.textContent);
    bringUp(wanted);
  }
  function bringUp(day) {
    cardDay = day;
    if ($("card").open) $("card").querySelector("button").focus();
    else $("card").showModal();
    $("card").scrollTop = 0;
  }

  // A figure is smaller than a finger, so a tap near one offers all who stand with it.
  function crewAt({ target, pointerType, clientX, clientY }) {
    if (!target.closest("#picture") || !(pointerType === "touch" || innerWidth < 700)) return [];
    const far = (node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    const near = [...$("picture").querySelectorAll("[data-settler]")].filter((node) => far(node) < REACH).sort((a, b) => far(a) - far(b));
    return [...near[0]?.parentNode.querySelectorAll(":scope > [data-settler]") ?? []];
  }
  function offer(crew, day) {
    const tiles = crew.map((node) => tile(People.on(Number(node.dataset.settler), day)));
    put($("card"), el("article", {}, head("Who is here"), el("div", { id: "crew" }, tiles)));
    bringUp(day);
  }

  addEventListener("click", (click) => {
    const crew = crewAt(click), link = crew[0] ?? click.target.closest("[data-settler]"), search = click.target.closest("[data-find]");
    if (crew.length > 1) offer(crew, Day.today());
    else if (link) {
      click.preventDefault();
      open(Number(link.dataset.settler), $("card").open ? cardDay : Day.today());
    } else if (search) {
      $("who").value = search.dataset.find;
      roster();
      $("settlers").scrollIntoView();
    } else if (click.target === $("card")) $("card").close();
  });

  const rank = (one) => (one.gone ? 9 : one.player ? -1 : URGENCY.includes(one.state) ? URGENCY.indexOf(one.state) : 8);
  const tile = (one) => el(
    "button", { type: "button", "data-settler": one.id, class: one.gone && "gone" },
    Picture.portrait(one), el("b", {}, one.name),
    rank(one) !== 8 && one.state !== "well" && el("span", { class: "tag danger" }, one.state),
    el("small", {}, one.player ? "a player's character" : one.nature || "a settler", one.age !== null && `, ${one.age}`,
      [one.ailment && `has ${one.ailment}`, one.gone && one.cause, one.had && `had ${one.had}`].filter(Boolean).map((words) => `; ${words}`)),
  );

  function roster() {
    const day = rosterDay = Day.today(), fits = finder($("who").value);
    const present = (one) => [
      one.name, one.nature, one.trained, one.state, SIGNS.get(one.state), ...one.troubles, one.ailment && `laid up with ${one.ailment}`, one.want, one.cause && one.gone ? one.cause : "",
    ].join(" ");
    // Those whom it fits only for an ailment that is over come last, and say so.
    const found = DATA.settlers.flatMap((each, id) => {
      if (each.came > day) return [];
      const one = People.on(id, day), words = present(one);
      if (fits(words)) return [one];
      const had = People.ailments(id, day).find((ailment) => fits(`${words} ${ailment}`));
      return had ? [{ ...one, had }] : [];
    }).sort((a, b) => !!a.had - !!b.had || rank(a) - rank(b) || a.name.localeCompare(b.name));
    const living = found.filter((one) => !one.gone).length;
    $("headcount").textContent = `${figure(living)} living on day ${day}` + (found.length > living ? `, ${figure(found.length - living)} gone` : "");
    batched(put($("roster")), found, tile);
  }
  $("who").addEventListener("input", roster);
  addEventListener("daysettled", () => rosterDay === Day.today() || roster());

  const routineOn = (day) => (DATA.routines[day] ? [{ day, weight: 0, kind: "", text: DATA.routines[day] }] : []);

  function month([first, name, , headline, leanTimes], n) {
    const days = TALES.slice(first, DATA.months[n + 1]?.[0]);
    const short = (tale) => {
      const festival = DATA.festivals[tale.day], line = dated(tale, festival ?? DATA.dates[tale.day].split(" ")[0]);
      line.classList.toggle("festival", Boolean(festival));
      return line;
    };
    const news = days.flat().filter((tale) => tale.weight >= NEWS);
    const rest = days.flatMap((tales, nth) => [...tales.filter((tale) => tale.weight < NEWS), ...routineOn(first + nth)]);
    const fold = el("details", { class: "screen", toggle() {
      if (!fold.querySelector("ul")) fold.append(batched(el("ul", { class: "annal" }), rest, short));
    } }, el("summary", {}, "The daily round"));
    return el(
      "div", { class: "month" }, el("h3", {}, name), headline && el("p", { class: "headline" }, People.linked(headline, { day: first + days.length })),
      news.length > 0 && batched(el("ul", { class: "annal" }), news, short), leanTimes && nothing(leanTimes), rest.length > 0 && fold,
    );
  }

  function chronicle() {
    const query = $("search").value.trim(), fits = finder(query);
    $("year").hidden = Boolean(query) || $("year").length < 2;
    $("annals").className = query ? "" : "months";
    if (!query) {
      $("matches").textContent = "";
      return put($("annals"), DATA.months.map((each, n) => (printing || String(each[2]) === $("year").value) && month(each, n)));
    }
    // A line may be about people whom it does not name. They count if their name is typed in full.
    const typed = wordsOf(query), asked = DATA.settlers.map(({ name }) => (wordsOf(name).some((word) => typed.includes(word)) ? name : ""));
    const news = EVERY_TALE.filter((tale) => fits([tale.text, tale.kind, SIGNS.get(tale.kind), DATA.dates[tale.day], ...tale.settlers.map((id) => asked[id])].join(" ")));
    const found = news.length ? news : DATA.routines.flatMap((_, day) => routineOn(day)).filter((tale) => fits(tale.text));
    $("matches").textContent = found.length ? `${figure(found.length)} found` : "Nothing found";
    return put($("annals"), batched(el("ul", { class: "annal" }), found, (tale) => dated(tale)));
  }
  const years = [...new Set(DATA.months.map(([, , year]) => year))];
  put($("year"), years.map((year) => el("option", { value: year }, year))).value = years.at(-1);
  $("year").addEventListener("change", chronicle);
  $("search").addEventListener("input", chronicle);

  $("whose-thread")?.addEventListener("input", threads);

  function draw() {
    roster();
    if ($("threads")) threads();
    chronicle();
  }
  function print(on) {
    printing = on;
    if ($("card").open) $("card").querySelectorAll(".more").forEach((more) => on && more.click());
    else draw();
  }
  addEventListener("beforeprint", () => print(true));
  addEventListener("afterprint", () => print(false));

  document.querySelectorAll("#briefing, #matters, #years").forEach(People.link);
  draw();
})();
