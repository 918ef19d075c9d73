"use strict";
// The lines that wander over the hexes: shores, rivers and roads.

function Ways(land) {
  const { SIDES, beside, centre, corner, plus, between, apart, xy, waver, shaken, borders, curve } = Grid;
  const has = (hex) => land.ground.has(hex);
  const toward = (from, to) => plus([0, 0], plus(to, from, -1), 1 / (apart(from, to) || 1));
  const turned = ([x, y], by) => [x * Math.cos(by) - y * Math.sin(by), x * Math.sin(by) + y * Math.cos(by)];

  // A corner strays from its true place, but at the edge of the map.
  function bend(hex, side) {
    const inner = has(beside(hex, side)) && has(beside(hex, side + 1));
    return inner ? shaken(corner(hex, side), 5.5) : corner(hex, side);
  }
  const middle = (hex, side) => between(bend(hex, side + 5), bend(hex, side));

  // Round a Set of hexes. The `shore` leaves out the edge of the map, where what lies beyond is unknown.
  function region(hexes, rough) {
    let area = "", shore = "";
    for (const ring of borders(hexes)) {
      ring.forEach(([hex, side], n) => {
        const next = ring[(n + 1) % ring.length];
        const from = middle(hex, side), by = bend(hex, side), to = middle(...next);
        const first = has(beside(hex, side)), second = has(beside(...next));
        if (!n) area += `M${xy(from)}`;
        if (first && second) {
          const along = (share) => shaken(between(between(from, by, share), between(by, to, share), share), 3);
          const line = rough ? curve([from, ...[0.14, 0.38, 0.62, 0.86].map(along), to]) : `${xy(from)}Q${xy(by)} ${xy(to)}`;
          area += `L${line}`;
          shore += `${n && shore ? "L" : "M"}${line}`;
        } else {
          area += `L${xy(by)}L${xy(to)}`;
          if (first) shore += `${n ? "L" : "M"}${xy(from)}L${xy(by)}`;
          if (second) shore += `M${xy(by)}L${xy(to)}`;
        }
      });
      area += "z";
    }
    return { area, shore };
  }

  // Where a way crosses a side, and its heading out of the hex. Both hexes work out the same.
  function gate(hex, side, share, sway) {
    const other = beside(hex, side), ends = [bend(hex, side + 5), bend(hex, side)];
    const heading = turned(toward(centre(hex), centre(other)), sway * waver(hex + other, 3));
    return { point: between(...ends, hex < other ? share : 1 - share), heading };
  }
  // From the heart of a hex, setting off on a `heading`, to a gate.
  function leg(heart, heading, { point, heading: out }) {
    const reach = apart(heart, point) * 0.4, pulls = [plus(heart, heading, reach), plus(point, out, -reach)];
    const along = (share) => {
      const [a, b, c] = [between(heart, pulls[0], share), between(...pulls, share), between(pulls[1], point, share)];
      return between(between(a, b, share), between(b, c, share), share);
    };
    return { d: `M${xy(heart)}C${pulls.map(xy).join(" ")} ${xy(point)}`, points: [0, 0.25, 0.5, 0.75, 1].map(along) };
  }

  const width = (above) => Math.min(5.2, Math.round(4 * (0.7 + 0.62 * Math.sqrt(above))) / 4);

  function river(hex, built) {
    const ins = [...land.inflows.get(hex) ?? []], flowAt = (side) => land.flow.get(beside(hex, side)) ?? 0;
    let outs = land.outflows.get(hex) ?? [];
    if (land.isWater(hex)) return [];
    if (!ins.length && !outs.length) {
      const lone = land.notes.get(hex)?.features.includes("river");
      return lone ? [{ ...leg(plus(centre(hex), [-13, 9]), [0.8, -0.6], { point: plus(centre(hex), [13, 11]), heading: [0.8, -0.6] }), width: 2 }] : [];
    }
    ins.sort((a, b) => flowAt(b) - flowAt(a));
    // One that stops beside water runs into it. On the whole map, one that stops at the edge runs off.
    const ahead = [3, 2, 4, 1, 5].map((turn) => (ins[0] + turn) % 6).filter((side) => !ins.includes(side));
    if (!outs.length) {
      const mouth = ahead.find((side) => land.isWater(beside(hex, side))) ?? ahead.find((side) => !land.players && !has(beside(hex, side)));
      outs = mouth === undefined ? [] : [mouth];
    }
    const cross = (side) => gate(hex, side, 0.5, 0.65);
    const start = ins.length ? cross(ins[0]).point : centre(hex), end = outs.length ? cross(outs[0]).point : centre(hex);
    const heart = shaken(plus(between(centre(hex), between(start, end), ins.length && outs.length ? 0.45 : 0), [0, built ? 11 : 0]), 4);
    const down = turned(toward(start, end), 0.55 * waver(hex, 5)), up = plus([0, 0], down, -1), here = land.flow.get(hex) ?? 0;
    const reach = (side, heading, above) => {
      const crossing = cross(side), line = { ...leg(heart, heading, crossing), width: width(above) };
      return land.isWater(beside(hex, side)) ? { ...line, mouth: `L${xy(plus(crossing.point, crossing.heading, 2))}` } : line;
    };
    return [
      ...ins.map((side, n) => reach(side, n ? toward(plus(heart, down, 12), cross(side).point) : up, flowAt(side) + 0.8)),
      ...outs.map((side) => reach(side, down, here + 0.3)),
    ];
  }

  // Roads cross a side off its middle, so that they run beside a river and not in it.
  function road(hex, kind, built) {
    const sides = (land.ways[kind].get(hex) ?? []).filter((side) => kind === "road" || !land.ways.road.get(hex)?.includes(side));
    if (!sides.length) return [];
    const all = SIDES.filter((side) => Object.values(land.ways).some((way) => way.get(hex)?.includes(side)));
    const cross = (side) => gate(hex, side, 0.27, 0.25), ends = all.map((side) => cross(side).point);
    const through = all.length === 2 && !built;
    const heart = through ? between(centre(hex), between(...ends), 0.7) : plus(centre(hex), [0, 5]);
    return sides.map((side) => {
      const crossing = cross(side), from = all.length === 2 ? ends[1 - all.indexOf(side)] : heart;
      return leg(heart, toward(from, crossing.point), crossing);
    });
  }

  return { region, river, road };
}
