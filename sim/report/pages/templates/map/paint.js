"use strict";
// The land itself, which no day changes. Only the hexes in a box are painted.

const Paint = (() => {
  const { centre, corner, plus, xy, outline, svg, path } = Grid;
  const GLYPHS_FROM = 9, NUMBERS_FROM = 17; // pixels from a hex's centre to its corner
  const SIGNS = [ // the first pattern to match a feature chooses its sign
    [/ruin/, "ruin"], [/city|capital|metropolis/, "city"], [/castle|palace|keep|fort/, "castle"], [/town|\bport\b/, "town"],
    [/village/, "village"], [/thorp|hamlet|\bhouse|\binn\b|mill|farm/, "hamlet"], [/tower|lighthouse/, "tower"],
    [/temple|shrine|church|abbey/, "temple"], [/cave|dungeon|lair/, "cave"], [/\bmin(e|ing)/, "mine"], [/camp/, "camp"],
    [/bridge|ford/, "bridge"], [/monument|pyramid|stone/, "stone"], [/battle/, "battle"],
  ];
  const WOODED = /^(forest|jungle)$/, UNSIGNED = /^(river|road|trail|coast|plains|forest|jungle|hills|mountains|swamp|desert|tundra)$/;
  const stamp = (sign, point, scale = 1) => svg("use", { href: `#m-${sign}`, transform: `translate(${xy(point)}) scale(${scale})` });
  let painted = 0;

  // The sign for the weightiest of a hex's features, if it has any.
  function signOf(land, hex) {
    const features = (land.notes.get(hex)?.features ?? []).map((feature) => feature.toLowerCase())
      .filter((feature) => !UNSIGNED.test(feature) && !land.terrains.some(({ name }) => name === feature));
    return SIGNS.find(([pattern]) => features.some((feature) => pattern.test(feature)))?.[1] ?? (features.length ? "landmark" : undefined);
  }

  const wash = (terrain, d) => path("m-wash", d, { style: `--wash:var(--m-${terrain.tint})` });
  const stain = (terrain, d) => terrain.own && path("m-stain", d, { style: `fill:var(--m-${terrain.stain})` });
  const lattice = (hexes) => hexes.map((hex) => `M${[5, 0, 1, 2].map((side) => xy(corner(hex, side))).join("L")}`).join("");
  const roads = ({ road, trail }) => [path("m-trail", trail), path("m-kerb", road), path("m-road", road)];

  function rivers(reaches, weight) {
    const widths = [...new Set(reaches.map((reach) => reach.width))];
    const lines = (kind, more, draw) => widths.map((width) =>
      path(kind, reaches.filter((reach) => reach.width === width).map(draw).join(""), { "stroke-width": width * weight + more }));
    return [lines("m-bank", 1.3, (reach) => reach.d), lines("m-river", 0, (reach) => reach.d + (reach.mouth ?? ""))];
  }

  // Lines of ripples follow the shore, as an engraver would cut them.
  function sea(land, ways, hexes, close) {
    const { area, shore } = ways.region(new Set(hexes.filter(land.isWater)), close);
    if (!area) return [];
    const id = `m-sea-${painted++}`;
    const ripples = [[27, 2], [15, 1], [6.5, 0]].map(([reach, depth]) => [
      path(`m-ripple m-depth-${depth}`, shore, { "stroke-width": reach + 1.1 }), path(`m-shallows m-depth-${depth}`, shore, { "stroke-width": reach }),
    ]);
    const tinted = land.terrains.filter((terrain) => terrain.water && terrain.own).map((terrain) =>
      stain(terrain, ways.region(new Set(hexes.filter((hex) => land.ground.get(hex) === terrain))).area));
    return [
      path("m-sea", area), close && svg("clipPath", { id }, path("", area)),
      close && svg("g", { "clip-path": `url(#${id})` }, ripples), tinted, path("m-shore", shore),
    ];
  }

  // `radius` is that of a hex, in pixels: the further off, the less is drawn.
  function land(land, box, radius) {
    const around = Grid.within(box), hexes = around.filter((hex) => land.ground.has(hex));
    const close = radius >= GLYPHS_FROM, ways = Ways(land), pen = Pen();
    const reaches = [], lines = { road: "", trail: "" }, signs = [];
    const kinds = new Map(land.terrains.filter((terrain) => !terrain.water).map((terrain) => [terrain, new Set()]));
    for (const hex of hexes) {
      const terrain = land.ground.get(hex), sign = signOf(land, hex), built = Boolean(sign) || hex === land.home;
      const river = ways.river(hex, built), legs = [...river];
      kinds.get(terrain)?.add(hex);
      reaches.push(...river);
      for (const kind in lines) {
        for (const leg of ways.road(hex, kind, built)) {
          lines[kind] += leg.d;
          legs.push(leg);
        }
      }
      if (!close) continue;
      const taken = legs.flatMap((leg) => leg.points.map((point) => [point, 1.5]));
      if (built) taken.push([centre(hex), sign === "landmark" ? 6 : 14]);
      if (sign && hex !== land.home) signs.push(stamp(sign, centre(hex)));
      const inshore = () => Grid.SIDES.some((side) => land.ground.get(Grid.beside(hex, side))?.water === false);
      const calm = terrain.water && !terrain.own && (Grid.waver(hex, 9) < 0.2 || inshore());
      if (!calm) pen.cover(hex, terrain, taken, land.notes.get(hex)?.features.some((feature) => WOODED.test(feature)));
    }
    const edge = outline(new Set(hexes)), areas = [...kinds].map(([terrain, its]) => [terrain, ways.region(its).area]);
    const numbers = radius >= NUMBERS_FROM && hexes.map((hex) => {
      const [x, y] = plus(centre(hex), [0, -18]);
      return svg("text", { x, y: y.toFixed(1) }, Grid.name(hex));
    });
    return svg(
      "g", { style: `--weight:${Math.max(1, 11 / radius).toFixed(2)}` },
      path("m-ground", edge), areas.map((area) => wash(...area)), areas.map((area) => stain(...area)),
      sea(land, ways, hexes, close), close && path("m-lattice", lattice(hexes)),
      rivers(reaches, Math.max(1, 7 / radius)), roads(lines),
      path("m-beyond", outline(new Set(around.filter((hex) => !land.ground.has(hex))))), path("m-edge", edge),
      pen.strokes(), signs, svg("g", { class: "m-numbers" }, numbers),
    );
  }

  // One hex of a terrain, for the key. That hex has most of what a terrain can show.
  function sample(terrain) {
    const hex = Grid.at(2, 4), [x, y] = centre(hex), pen = Pen(), shape = outline(new Set([hex]));
    pen.cover(hex, terrain);
    return svg(
      "svg", { viewBox: `${x - 31} ${y - 27} 62 54`, "aria-hidden": "true" },
      path("m-swatch", shape, { style: `fill:var(--m-${terrain.tint})` }), stain(terrain, shape), pen.strokes(),
    );
  }

  return { GLYPHS_FROM, land, sample, signOf, stamp, lattice, roads, rivers };
})();
