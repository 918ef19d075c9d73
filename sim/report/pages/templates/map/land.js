"use strict";
// What is in each hex, from the data of sim/report/pages/map.py. It draws nothing.

function Land(data) {
  const { SIDES, beside, read } = Grid;
  const SHIPPED = ["plains", "forest", "hills", "mountains", "swamp", "jungle", "desert", "tundra", "coast", "water"];
  const LIKE = [[/jungle|palm/, "jungle"], [/forest|wood|taiga/, "forest"], [/desert|dune|sand|dust/, "desert"], [/\bice|snow|glacier/, "tundra"]];
  const TINTS = [ // for a terrain whose name says what colour it is
    [/regolith/, "moon"], [/dust sea/, "moon-dust"], [/crater/, "moon-dark"], [/rimwall/, "moon-rock"],
    [/ice field|salt flat/, "tundra"], [/^scrub$/, "plains"],
  ];
  const LIES = { water: "water", shore: "coast", low: "swamp", hills: "hills", peaks: "mountains" };
  const FIRST_CELL = 35;

  // A GM's own terrain borrows a `look` if any suits, and has a `stain` and a mark of its `own`.
  let owned = 0;
  const terrains = data.terrains.map((terrain) => {
    const water = terrain.lies === "water", { name } = terrain;
    if (SHIPPED.includes(name) && water === (name === "water")) return { ...terrain, water, look: name, tint: name };
    const look = LIES[terrain.lies] ?? LIKE.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
    owned += 1;
    const tint = TINTS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
    if (tint) return { ...terrain, water, look, own: owned, tint, stain: tint };
    return { ...terrain, water, look, own: owned, tint: look ?? "ground", stain: `own-${owned % 6}` };
  });
  const ground = new Map();
  for (const [column, top, cells] of data.columns) {
    [...cells].forEach((cell, n) => cell !== " " && ground.set(Grid.at(column, top + n), terrains[cell.codePointAt(0) - FIRST_CELL]));
  }
  const isWater = (hex) => Boolean(ground.get(hex)?.water);
  const notes = new Map(data.notes.map(([hex, name, features, secrets, gmOnly, told]) => [read(hex), { name, features, secrets, gmOnly, told }]));
  const knownOn = new Map(data.known.flatMap(([day, hexes]) => hexes.split(" ").map((hex) => [read(hex), day])));

  const stepsOf = (kind) => data.ways[kind].split(" ").filter(Boolean).map((step) => [read(step.slice(0, -1)), Number(step.at(-1))]);
  const opposite = ([hex, side]) => [beside(hex, side), (side + 3) % 6];
  function sidesOf(steps) {
    const sides = new Map();
    for (const [hex, side] of steps) sides.set(hex, [...sides.get(hex) ?? [], side]);
    return sides;
  }
  const bothWays = (steps) => sidesOf([...steps, ...steps.map(opposite)]);

  // People draw a river from either end. One that rises in water and ends on land is turned round.
  function downstream(steps) {
    const joined = bothWays(steps), outs = sidesOf(steps), backwards = new Set(), met = new Set();
    for (const [first] of steps) {
      if (met.has(first)) continue;
      const river = new Set([first]);
      let mouths = 0;
      for (const hex of river) {
        met.add(hex);
        for (const side of joined.get(hex)) river.add(beside(hex, side));
        if (isWater(hex)) mouths += joined.get(hex).length - 2 * (outs.get(hex)?.length ?? 0);
      }
      if (mouths < 0) river.forEach((hex) => backwards.add(hex));
    }
    return steps.map((step) => (backwards.has(step[0]) ? opposite(step) : step));
  }
  const flowing = downstream(stepsOf("river"));
  const outflows = sidesOf(flowing), inflows = sidesOf(flowing.map(opposite));

  // How many hexes of river lie above each.
  const flow = new Map(), waiting = new Map([...inflows].map(([hex, sides]) => [hex, sides.length]));
  const ready = [...outflows.keys()].filter((hex) => !inflows.has(hex));
  for (const hex of ready) {
    for (const below of (outflows.get(hex) ?? []).map((side) => beside(hex, side))) {
      flow.set(below, (flow.get(below) ?? 0) + (flow.get(hex) ?? 0) + 1);
      waiting.set(below, waiting.get(below) - 1);
      if (!waiting.get(below)) ready.push(below);
    }
  }
  const ways = { road: bothWays(stepsOf("road")), trail: bothWays(stepsOf("trail")) };

  function features(hex) {
    const dry = !isWater(hex);
    return [...new Set([
      ...notes.get(hex)?.features ?? [], dry && (inflows.has(hex) || outflows.has(hex)) && "river",
      ways.road.has(hex) && "road", ways.trail.has(hex) && "trail",
      dry && SIDES.some((side) => isWater(beside(hex, side))) && "coast",
    ])].filter((feature) => feature && feature !== ground.get(hex).name);
  }

  return {
    miles: data.miles, players: data.players, home: data.home ? read(data.home) : undefined, box: Grid.bounds(ground.keys()),
    terrains, ground, notes, knownOn, ways, inflows, outflows, flow, isWater, features,
    knows: (hex, day) => knownOn.get(hex) <= day,
  };
}
