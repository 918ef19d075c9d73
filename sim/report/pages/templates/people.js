"use strict";
// Who each settler was on a day, and their names wherever they stand in a text.

const People = (() => {
  const numbers = new Map(DATA.settlers.map((one, id) => [one.name, id]));
  const isGone = (one, day) => one.went !== null && one.went <= day;
  const trait = (id, key, day) => {
    const track = DATA.settlers[id].past[key];
    return track ? valueOn(track, day) : 0;
  };

  // Somebody who is gone is as they were last seen.
  function on(id, day) {
    const one = DATA.settlers[id], gone = isGone(one, day);
    const [nature, trained, child, want, ailment, troubles] =
      ["nature", "trained", "child", "want", "ailment", "troubles"].map((key) => trait(id, key, day) || "");
    const age = one.age === null ? null : one.age - one.birthdays.filter((birthday) => birthday > day).length;
    const now = gone ? { troubles: [], ailment: "", want: "" } : { troubles: troubles || [], ailment, want };
    return { ...one, id, gone, age, nature, trained, child, ...now, state: gone ? one.state : now.troubles[0] ?? "well" };
  }

  // Each is [what, to, since, because, secret], the closest first.
  const ties = (id, day) => Object.keys(DATA.settlers[id].past).filter((key) => key.startsWith("tie:"))
    .map((key) => trait(id, key, day)).filter(Boolean).sort((a, b) => a[5] - b[5] || a[2] - b[2]);

  function housemates(id, day) {
    const head = (other) => !isGone(DATA.settlers[other], day) && trait(other, "household", day), theirs = head(id);
    return DATA.settlers.flatMap((one, other) => (theirs && other !== id && head(other) === theirs ? [one.name] : []));
  }

  function ailments(id, day) {
    const [days, names] = DATA.settlers[id].past.ailment ?? [[], []];
    return [...new Set(names.filter((name, n) => name && days[n] <= day))];
  }

  // In the order in which they died.
  const DEAD = [...numbers.values()].filter((id) => DATA.settlers[id].state === "died").sort((a, b) => DATA.settlers[a].went - DATA.settlers[b].went);
  const dead = (day) => DEAD.filter((id) => DATA.settlers[id].went <= day);

  // The longest first, so that Odo Fell is not taken for Odo.
  const spelt = [...numbers.keys()].sort((a, b) => b.length - a.length).map(literally);
  const NAME = new RegExp(`(^|[^${LETTERS}])(${spelt.join("|") || "(?!)"})(?![${LETTERS}])`, "gu");

  // The text as nodes, with a link for each name. A word is not the name of somebody yet to come.
  function linked(text, { day = DATA.day, settlers = [] } = {}) {
    const nodes = [];
    let from = 0;
    for (const { 1: before, 2: name, index } of text.matchAll(NAME)) {
      const id = numbers.get(name);
      if (!settlers.includes(id) && (DATA.settlers[id].came > day || name.length < 2)) continue;
      nodes.push(text.slice(from, index + before.length), el("a", { class: "link", href: "#settlers", "data-settler": id }, name));
      from = index + before.length + name.length;
    }
    return [...nodes, text.slice(from)];
  }

  // For the parts of the page that come ready written.
  function link(node) {
    if (node.nodeType === Node.TEXT_NODE) node.replaceWith(...linked(node.data));
    else if (!node.matches("h3, a, button, code, .tag")) [...node.childNodes].forEach(link);
  }

  return { numbers, on, trait, ties, housemates, ailments, dead, linked, link };
})();
