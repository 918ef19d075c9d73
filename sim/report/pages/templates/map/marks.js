"use strict";
// What a day puts on the land: the veil, places, sites, parties, their trails and all the names.
//
// A scene is {day, marks, trails}. A mark is {kind, name, hex, words}, where `kind` is home, outpost,
// cache, site or party, and may have `secret`, a site's `activity`, or a party's `count`, `players`
// and `to`. A trail is {hexes, camps, players, old}.

const Marks = (() => {
  const { centre, plus, xy, outline, curve, svg, path } = Grid, { stamp } = Paint;
  const SITES = [[/fish/, "fish"], [/hunt|trap|game/, "hunt"], [/wood|timber|lumber/, "axe"], [/quarr|stone|min[ei]|dig|salvage/, "pick"], [/forag|berr|gather|farm/, "leaf"]];
  const ASIDE = [[-17, 9], [17, 9], [-14, -10], [0, 17]]; // of whatever is in the middle of a hex
  const LONGEST = 26;
  const inside = (box, [x, y]) => x > box.left && x < box.right && y > box.top && y < box.bottom;

  // The players' copy has blank paper for what is unknown. The GM's shows it through a veil.
  function veil(land, day, box, radius) {
    const known = new Set([...land.knownOn.keys()].filter((hex) => land.knows(hex, day) && inside(box, centre(hex))));
    const edge = outline(known);
    const all = `M${box.left} ${box.top}H${box.right}V${box.bottom}H${box.left}z`;
    const blank = land.players && radius >= Paint.GLYPHS_FROM && Paint.lattice(Grid.within(box).filter((hex) => !known.has(hex)));
    return [path(land.players ? "m-blank" : "m-veil", all + edge), path("m-lattice", blank), path("m-frontier", edge)];
  }

  // Names are set down in turn, each on the first side of its sign where it hides no other.
  function Lettering(scale, taken = []) {
    const clear = (box) => taken.every((other) => box[0] > other[2] || box[2] < other[0] || box[1] > other[3] || box[3] < other[1]);
    const keep = ([x, y], across, up = across, down = up) => taken.push([x - across * scale, y - up * scale, x + across * scale, y + down * scale]);
    function write(words, [x, y], kind, size, gap, must) {
      const short = words.length > LONGEST ? `${words.slice(0, LONGEST - 1)}…` : words;
      const high = size * scale, half = short.length * high * (/home|outpost/.test(kind) ? 0.31 : 0.235), off = gap * scale + 1;
      const spots = [[0, off + high / 2], [off + half + 2, 0], [-off - half - 2, 0], [0, -off - high * 0.55], [0, off + high * 1.6], [0, -off - high * 1.9]]
        .map(([across, down]) => [x + across - half, y + down - high / 2, x + across + half, y + down + high / 2]);
      const box = spots.find(clear) ?? (must && spots[0]);
      if (!box) return null;
      taken.push(box);
      return svg("text", { class: `m-name ${kind}`, x: (box[0] + half).toFixed(1), y: (box[3] - high * 0.22).toFixed(1), "font-size": high.toFixed(1) }, short);
    }
    return { keep, write, copy: () => Lettering(scale, [...taken]) };
  }

  const signOf = (mark) => (mark.kind === "site" ? SITES.find(([pattern]) => pattern.test(mark.activity.toLowerCase()))?.[1] ?? "site" : mark.kind);
  const titled = (mark) => (mark.secret ? `${mark.name}, in secret` : mark.name);

  // All that stays put from day to day. Gives the hexes whose middles are `filled`, too.
  function fixed(land, scene, box, radius, scale) {
    const letters = Lettering(scale), close = radius >= Paint.GLYPHS_FROM, crowd = new Map(), signs = [], names = [];
    const shown = (hex) => inside(box, centre(hex)) && (!land.players || land.knows(hex, scene.day));
    const noted = close ? [...land.notes].filter(([hex]) => shown(hex)) : [];
    const filled = new Set(noted.map(([hex]) => hex).filter((hex) => Paint.signOf(land, hex)));
    const marks = scene.marks.filter((mark) => mark.kind !== "party" && shown(mark.hex));
    const settled = marks.filter((mark) => mark.kind === "home" || mark.kind === "outpost");
    for (const mark of settled) {
      const point = plus(centre(mark.hex), [0, 3]);
      filled.add(mark.hex);
      letters.keep(point, 15, 17, 9);
      signs.push(stamp(mark.kind, point, scale));
      names.push([titled(mark), point, mark.kind, mark.kind === "home" ? 13 : 11.5, 10, true]);
    }
    for (const [hex, note] of noted) {
      const veiled = land.knows(hex, scene.day) ? "" : "veiled", point = centre(hex);
      if (filled.has(hex)) letters.keep(point, 9 / scale);
      if (note.secrets.length || note.gmOnly) signs.push(stamp("secret", plus(point, [17, -9])));
      if (note.name && !settled.some((mark) => mark.hex === hex && mark.name === note.name)) {
        const bare = !filled.has(hex) && !marks.some((mark) => mark.hex === hex); // so no sign is in the way
        names.push([note.name, point, `${land.isWater(hex) ? "water" : ""} ${veiled}`, 11, bare ? 1 : 10 / scale]);
      }
    }
    for (const mark of close ? marks.filter((each) => !settled.includes(each)) : []) {
      const nth = crowd.get(mark.hex) ?? 0;
      if (nth >= ASIDE.length) continue; // pointing at the hex tells of them all
      const point = plus(centre(mark.hex), filled.has(mark.hex) ? ASIDE[nth] : [0, 2]);
      crowd.set(mark.hex, nth + filled.has(mark.hex));
      filled.add(mark.hex);
      letters.keep(point, 6);
      signs.push(svg("g", { class: mark.unfound && "m-unfound" }, stamp(signOf(mark), point, scale)));
      if (radius > 12) names.push([titled(mark), point, `small ${mark.unfound ? "veiled" : ""}`, 10, 7]);
    }
    return { nodes: [signs, names.map((name) => letters.write(...name))], letters, filled };
  }

  function trail({ hexes, camps, players, old }, scale) {
    const line = `M${curve(hexes.map(centre))}`, kind = `${players ? "players" : ""} ${old ? "old" : ""}`;
    return svg(
      "g", { class: `m-party ${kind}`, style: `--weight:${scale}` }, path("m-wake", line), path("m-steps", line),
      !old && path("m-camps", camps.filter((n) => n > 0 && n < hexes.length - 1).map((n) => {
        const [before, here, after] = hexes.slice(n - 1, n + 2).map(centre), pull = n === 1 ? 0.25 : 0.125, push = n === hexes.length - 2 ? 0.25 : 0.125;
        return `M${xy(plus(plus(here, plus(before, here, -1), pull), plus(after, here, -1), push))}h0`;
      }).join("")),
    );
  }

  const trails = (scene, scale) => scene.trails.filter((each) => each.hexes.length > 1).map((each) => trail(each, scale));

  const banner = (point, count, scale) => svg(
    "g", { transform: `translate(${xy(point)}) scale(${scale})` }, svg("use", { href: "#m-party" }),
    svg("text", { class: "m-count", x: 7.5, y: -14.6 }, count > 99 ? "99+" : count),
  );

  function moving(scene, box, scale, { letters: before, filled }) {
    const letters = before.copy(), crowd = new Map();
    const parties = scene.marks.filter((mark) => mark.kind === "party" && inside(box, centre(mark.hex))).map((mark) => {
      const nth = crowd.get(mark.hex) ?? 0;
      crowd.set(mark.hex, nth + 1);
      const point = plus(centre(mark.hex), filled.has(mark.hex) ? [15 - 5 * nth, -3 - 9 * nth] : [-7 * nth, 7 * nth], scale);
      const heart = plus(point, [7, -11], scale);
      letters.keep(heart, 11, 13);
      return [mark, point, heart];
    });
    const bound = parties.filter(([mark]) => mark.to && mark.to !== mark.hex && !filled.has(mark.to));
    return [
      bound.map(([mark]) => svg("g", { class: `m-party ${mark.players ? "players" : ""}` }, stamp("goal", centre(mark.to), scale))),
      parties.map(([mark, point, heart]) => svg(
        "g", { class: `m-party ${mark.players ? "players" : ""}`, "data-hex": Grid.name(mark.hex) },
        banner(point, mark.count, scale), letters.write(titled(mark), heart, "party", 10.5, 13.5, mark.players),
      )),
    ];
  }

  // Only what the map has, so that the players' key tells of nothing unseen.
  function key(land, kinds) {
    const swatch = (...drawn) => svg("svg", { viewBox: "-21 -20 42 36", "aria-hidden": "true" }, drawn);
    const line = "M-18 6C-8-10 4 12 18-6", hexagon = "M-19 -2l9.5-16h19l9.5 16-9.5 16h-19z";
    const signs = new Set([...land.notes.keys()].filter((hex) => hex !== land.home).map((hex) => Paint.signOf(land, hex)).filter(Boolean));
    const party = (kind) => swatch(svg("g", { class: `m-party ${kind}` }, path("m-steps", "M-19 13Q-10 4 -2 10"), banner([-2, 10], "", 1.1)));
    const entries = [
      ...land.terrains.map((terrain) => [Paint.sample(terrain), terrain.name]),
      land.outflows.size > 0 && [swatch(Paint.rivers([{ d: line, width: 3 }], 1)), "river"],
      ...["road", "trail"].map((kind) => land.ways[kind].size > 0 && [swatch(Paint.roads({ [kind]: line })), kind]),
      ...[...signs].sort().map((sign) => [swatch(stamp(sign, [0, 2], 1.15)), sign === "stone" ? "monument" : sign]),
      ...["home", "outpost", "cache", "site"].map((kind) => kinds.has(kind) && [swatch(stamp(kind, [0, 2], kind === "home" ? 0.95 : 1.2)), kind]),
      kinds.has("unfound") && [swatch(svg("g", { class: "m-unfound" }, stamp("site", [0, 0], 1.2))), "site, not found"],
      kinds.has("players") && [party("players"), "players' party"], kinds.has("party") && [party(""), "settlers' party"],
      [...land.notes.values()].some((note) => note.gmOnly || note.secrets.length) && [swatch(stamp("secret", [0, 0], 1.4)), "GM only"],
      !land.players && [swatch(path("", hexagon, { style: "fill:var(--m-forest)" }), path("m-frontier", hexagon)), "explored"],
    ];
    return entries.filter(Boolean).map(([drawing, words]) => el("li", {}, drawing, el("span", {}, words)));
  }

  return { veil, trails, fixed, moving, key };
})();
