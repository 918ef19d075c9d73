"use strict";
// Where everybody and everything is on a day: in words, and as a scene for the map.

const Abroad = (() => {
  const fed = (days) => (days ? `food for ${counted(days, "day")}` : "less than a day's food");
  const heads = (count) => counted(count, "person", "people");

  function settlements(day) {
    return DATA.settlements.flatMap(({ key }) => {
      const here = stateOn(own("here", key), day), count = here.get("population");
      const words = count ? `${heads(count)}, ${fed(here.get("food_days"))}.` : "nobody is here.";
      const kind = key ? "outpost" : "home";
      return here.has("stands") ? [{ kind, key, name: key || DATA.name, at: here.get("at"), secret: here.has("secret"), words }] : [];
    });
  }

  function parties(day) {
    return [...stateOn("parties", day)].map(([name, [at, secret, terrain, bound, food, count, ids]]) => {
      const [goal, to, back] = bound || [], where = [terrain && `in the ${terrain}`, at && `${back ? "beyond" : "at"} ${at}`].filter(Boolean).join(" ");
      const aim = back ? `out until day ${back}` : bound ? `bound for ${goal || to || "home"}` : "in camp";
      const doing = where ? `${where}, ${aim}` : aim;
      const players = ids.some((id) => DATA.settlers[id].player);
      return { kind: "party", name, at, secret, to, count, ids, players, doing, food: fed(food), words: `${heads(count)} ${aim}, with ${fed(food)}.` };
    }).sort((a, b) => b.players - a.players);
  }

  const caches = (day) => [...stateOn("caches", day)].map(([name, [at, secret, goods]]) => ({ kind: "cache", name, at, secret, words: `${goods}.` }));

  function sites(day) {
    return [...stateOn("sites", day)].map(([name, [at, known, activity, place]]) => {
      const land = tracks(own("land", place)), [stock, full] = (Object.hasOwn(land, name) && valueOn(land[name], day)) || [];
      const left = full ? `, ${figure(stock)} left of ${figure(full)}` : "";
      return { kind: "site", name, at, activity, unfound: !known, words: `${activity}${known ? left : ", not found yet"}.` };
    });
  }

  // Fills `node` with the map, and gives what shows a day on it.
  function chart(node) {
    const map = HexMap(node, DATA.map), ever = (group) => Object.values(tracks(group)).flatMap(([, values]) => values).filter(Boolean);
    const journeys = DATA.trails.map(([party, players, hexes, days]) => ({ party, players, days, hexes: hexes.split(" ").map(Grid.read) }));
    map.key(new Set([
      "home", DATA.settlements.some(({ key }) => key && ever(own("here", key)).length) && "outpost", ever("caches").length && "cache",
      ...ever("sites").map(([, known]) => (known ? "site" : "unfound")),
      ...ever("parties").map((party) => (party.at(-1).some((id) => DATA.settlers[id].player) ? "players" : "party")),
    ]));

    // A party's latest journey is drawn boldly. The players' earlier ones fade, and then go.
    function trails(day, out) {
      const begun = journeys.filter(({ days }) => days[0] <= day), latest = new Map(begun.map((journey) => [journey.party, journey]));
      const recent = ({ days }) => days.at(-1) >= day - DATA.trailsLast;
      return begun.flatMap((journey) => {
        const hexes = journey.hexes.filter((_, n) => journey.days[n] <= day), { party, players, days } = journey;
        const old = latest.get(party) !== journey || !out.some((mark) => mark.name === party && mark.hex === hexes.at(-1));
        if (old && !(players && recent(journey))) return [];
        return [{ hexes, players, old, camps: days.flatMap((on, n) => (on < days[n + 1] ? [n] : [])) }];
      });
    }
    return (day, planned = [], chosen = "") => {
      const marks = [settlements, parties, caches, sites].flatMap((list) => list(day)).filter((mark) => mark.at)
        .map((mark) => ({ ...mark, hex: Grid.read(mark.at), to: mark.to ? Grid.read(mark.to) : undefined }));
      map.show({ day, marks, trails: [...trails(day, marks.filter((mark) => mark.kind === "party")), ...planned] });
      if (chosen) map.choose(Grid.read(chosen));
    };
  }

  return { settlements, parties, caches, chart };
})();
