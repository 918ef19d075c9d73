"use strict";
// The settlers' cards, the threads and the chronicle.

(() => {
  const BATCH = 120;
  const EVERY_TALE = TALES.flat();
  const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const finder = (query) => {
    const words = plain(query).split(/\s+/).filter(Boolean);
    return (text) => words.every((word) => plain(text).includes(word));
  };

  // Long lists are drawn a batch at a time.
  function batched(node, things, draw, from = 0, size = BATCH) {
    const left = things.length - from - size;
    const more = el("button", { type: "button", class: "more", click() {
      more.remove();
      batched(node, things, draw, from + size, size);
    } }, `Show more (${figure(left)} left)`);
    return fill(node, {}, [things.slice(from, from + size).map(draw), left > 0 && more]);
  }
  const dated = (tale, words = DATA.dates[tale.day]) => el("li", {}, dayLink(tale.day, words), told(tale));

  const step = ([day, text, secret]) => dated({ day, text, secret, weight: NEWS });
  const NUMBERS = new Map(DATA.settlers.map((one, id) => [one.name, id]));
  const person = (name) => (NUMBERS.has(name) ? settlerLink(NUMBERS.get(name)) : name);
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
    const found = DATA.threads.filter((one) => fits(`${one.title} ${one.kind} ${one.who.join(" ")} ${one.steps.join(" ")}`));
    const open = found.filter((one) => one.open).length;
    $("thread-count").textContent = `${figure(open)} open, ${figure(found.length - open)} closed`;
    batched(put($("skein")), found, thread, 0, 18);
  }

  const tie = ([what, to, since, because, secret]) => el(
    "li", {}, `${capital(what)}: `, person(to),
    el("span", { class: "faint" }, since !== null && `, since ${DATA.dates[since]}`, because && ` (${because})`), secret && [" ", secretTag()],
  );

  function open(id) {
    const one = DATA.settlers[id], gone = one.went !== null, goods = Object.entries(one.goods);
    const part = (heading, ...body) => el("div", {}, el("h3", {}, heading), body);
    const theirs = DATA.threads.filter((each) => each.who.slice(0, 8).includes(one.name));
    const purse = [["coin", one.coin], ["owed by the store", one.tally], ["arrears", one.arrears]]
      .filter(([, sum], n) => sum || !n).map(([words, sum]) => [words, money(sum)]);
    put($("card"), el(
      "article", {},
      el("header", {}, el("h2", { id: "card-name" }, one.name),
        el("button", { type: "button", "aria-label": "Close", click: () => $("card").close() }, "×")),
      el("p", { class: "dateline" }, [
        capital([one.nature, aged(one)].filter(Boolean).join(", ")), `${one.born ? "Born" : "Came"} on ${DATA.dates[one.came]}`,
        !gone && `As on day ${DATA.day}`,
      ].filter(Boolean).join(" · ")),
      one.note && el("blockquote", {}, one.note, " ", one.secret && secretTag()),
      el("dl", { class: "figures scores" }, Object.entries(one.abilities).map(([name, score]) =>
        el("div", {}, el("dt", {}, name.slice(0, 3)), el("dd", {}, score > 0 ? `+${score}` : score)))),
      one.trained && el("p", {}, `Trained in ${one.trained}.`),
      one.want && el("p", {}, `${one.name} wants ${one.want}.`),
      one.household.length > 0 && el("p", {}, "Lives with ", people(one.household), "."),
      one.ties.length > 0 && part("Ties", el("ul", { class: "ties" }, one.ties.map(tie))),
      part("Why", el("p", {}, el("b", {}, one.headline)), el("ol", {}, one.why.map((link) => el("li", {}, link)))),
      el(
        "div", { class: "grid" },
        !gone && part("Belongings", ledger(null, [...purse, ...goods.map(([item, count]) => [item, figure(count)])])),
        one.budget.length > 0 && part("Budget", ledger(
          ["", "A day", "Last paid", "Put by"], one.budget.map(([line, ...sums]) => [line, ...sums.map((sum) => (sum ? money(sum) : "–"))]))),
      ),
      one.work.length > 0 && part("Days spent", el("p", {}, one.work.map(([doing, days]) => `${doing} ${figure(days)}`).join(" · "))),
      part("Life story", batched(el("ul", { class: "annal" }), one.life, step)),
      theirs.length > 0 && part("Threads", batched(el("div"), theirs, thread, 0, 6)),
    ));
    if (!$("card").open) $("card").showModal();
    $("card").scrollTop = 0;
  }
  addEventListener("click", (click) => {
    const link = click.target.closest("[data-settler]");
    if (link) open(Number(link.dataset.settler));
    else if (click.target === $("card")) $("card").close();
  });

  function roster() {
    const fits = finder($("who").value), urgency = ["hungry", "ill", "restless", "away"];
    const rank = (one) => (one.went !== null ? 9 : one.player ? -1 : urgency.includes(one.state) ? urgency.indexOf(one.state) : 8);
    const found = DATA.settlers.map((one, id) => ({ ...one, id }))
      .filter((one) => fits(`${one.name} ${one.nature} ${one.trained} ${one.state} ${one.want}`))
      .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
    const living = found.filter((one) => one.went === null).length;
    $("headcount").textContent = `${figure(living)} living on day ${DATA.day}` + (found.length > living ? `, ${figure(found.length - living)} gone` : "");
    batched(put($("roster")), found, (one) => el(
      "button", { type: "button", "data-settler": one.id, class: one.went !== null && "gone" },
      Picture.portrait(one.id), el("b", {}, one.name),
      rank(one) !== 8 && one.state !== "well" && el("span", { class: "tag danger" }, one.state),
      el("small", {}, one.player ? "a player's character" : one.nature || "a settler", one.age !== null && `, ${one.age}`),
    ));
  }
  $("who").addEventListener("input", roster);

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
      "div", { class: "month" }, el("h3", {}, name), headline && el("p", { class: "headline" }, headline),
      news.length > 0 && batched(el("ul", { class: "annal" }), news, short), leanTimes && nothing(leanTimes), rest.length > 0 && fold,
    );
  }

  function chronicle() {
    const query = $("search").value.trim(), fits = finder(query);
    $("year").hidden = Boolean(query) || $("year").length < 2;
    $("annals").className = query ? "" : "months";
    if (!query) {
      $("matches").textContent = "";
      return put($("annals"), DATA.months.map((each, n) => String(each[2]) === $("year").value && month(each, n)));
    }
    const named = new Set(DATA.settlers.flatMap((one, id) => (fits(one.name) ? [id] : [])));
    const news = EVERY_TALE.filter((tale) =>
      fits(`${tale.text} ${tale.kind} ${DATA.dates[tale.day]}`) || tale.settlers.some((id) => named.has(id)));
    const found = news.length ? news : DATA.routines.flatMap((_, day) => routineOn(day)).filter((tale) => fits(tale.text));
    $("matches").textContent = found.length ? `${figure(found.length)} found` : "Nothing found";
    return put($("annals"), batched(el("ul", { class: "annal" }), found, (tale) => dated(tale)));
  }
  const years = [...new Set(DATA.months.map(([, , year]) => year))];
  put($("year"), years.map((year) => el("option", { value: year }, year))).value = years.at(-1);
  $("year").addEventListener("change", chronicle);
  $("search").addEventListener("input", chronicle);

  $("whose-thread")?.addEventListener("input", threads);

  roster();
  if ($("threads")) threads();
  chronicle();
})();
