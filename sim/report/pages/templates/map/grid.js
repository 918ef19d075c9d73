"use strict";
// Hex geometry, as sim/core/hexes.py has it. Here a hex is a number, and its name is only for show.

const Grid = (() => {
  const R = 30, H = Math.sqrt(3) * R; // from a centre to a corner, and from side to side
  const SPAN = 4096, ZERO = 2048;
  const SIDES = [0, 1, 2, 3, 4, 5]; // clockwise from the north-west
  const AROUND = [[-SPAN, -1, SPAN, SPAN + 1, 1, 1 - SPAN], [-SPAN - 1, -1, SPAN - 1, SPAN, 1, -SPAN]];
  const CORNERS = SIDES.map((side) => ((240 + 60 * side) * Math.PI) / 180).map((turn) => [R * Math.cos(turn), R * Math.sin(turn)]);

  const at = (column, row) => (column + ZERO) * SPAN + row + ZERO;
  const column = (hex) => Math.floor(hex / SPAN) - ZERO;
  const row = (hex) => (hex % SPAN) - ZERO;
  const beside = (hex, side) => hex + AROUND[column(hex) & 1][side % 6];
  const centre = (hex) => [1.5 * R * column(hex), H * (row(hex) - (column(hex) & 1) / 2)];
  const plus = ([x, y], [across, down], times = 1) => [x + across * times, y + down * times];
  const between = (one, other, share = 0.5) => plus(one, plus(other, one, -1), share);
  const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const corner = (hex, side) => plus(centre(hex), CORNERS[side % 6]); // where that side ends
  const xy = ([x, y]) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

  function read(name) {
    const [, across, down] = name.match(/^(-?\d+)\.(-?\d+)$/) ?? name.match(/^(-?\d\d)(-?\d\d)$/);
    return at(Number(across), Number(down));
  }
  function name(hex) {
    const both = [column(hex), row(hex)];
    return both.map((n) => (n < 0 ? "-" : "") + String(Math.abs(n)).padStart(2, "0"))
      .join(both.some((n) => Math.abs(n) > 99) ? "." : "");
  }
  function under(point) {
    const near = at(Math.round(point[0] / (1.5 * R)), Math.round(point[1] / H));
    return [near, ...SIDES.map((side) => beside(near, side))]
      .reduce((best, hex) => (apart(centre(hex), point) < apart(centre(best), point) ? hex : best));
  }
  function steps(one, other) {
    const across = Math.abs(column(one) - column(other));
    const halfRows = Math.round((2 * Math.abs(centre(one)[1] - centre(other)[1])) / H);
    return across + Math.max(0, halfRows - across) / 2;
  }
  function within({ left, top, right, bottom }) {
    const hexes = [];
    for (let across = Math.floor(left / (1.5 * R)); across <= Math.ceil(right / (1.5 * R)); across++) {
      for (let down = Math.floor(top / H); down <= Math.ceil(bottom / H) + 1; down++) hexes.push(at(across, down));
    }
    return hexes;
  }
  function bounds(hexes) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const hex of hexes) {
      const [x, y] = centre(hex);
      box.left = Math.min(box.left, x - R);
      box.right = Math.max(box.right, x + R);
      box.top = Math.min(box.top, y - H / 2);
      box.bottom = Math.max(box.bottom, y + H / 2);
    }
    return box;
  }

  // The unsteadiness of a hand: from -1 to 1, and the same whenever it is drawn.
  function waver(one, other = 0) {
    let mixed = Math.imul(one ^ Math.imul(other + 77, 0x9e3779b1), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
    return (mixed ^ (mixed >>> 13)) / 2 ** 31;
  }
  function shaken([x, y], by) {
    const spot = Math.round(x) * 7919 + Math.round(y);
    return [x + by * waver(spot, 1), y + by * waver(spot, 2)];
  }

  // The rings of [hex, side] that enclose a Set of hexes, each clockwise round the inside.
  function borders(hexes) {
    const done = new Set(), rings = [];
    for (const first of hexes) {
      for (const from of SIDES) {
        if (hexes.has(beside(first, from))) continue;
        const ring = [];
        for (let hex = first, side = from; !done.has(hex * 6 + side);) {
          done.add(hex * 6 + side);
          ring.push([hex, side]);
          const next = beside(hex, side + 1);
          [hex, side] = hexes.has(next) ? [next, (side + 5) % 6] : [hex, (side + 1) % 6];
        }
        if (ring.length) rings.push(ring);
      }
    }
    return rings;
  }
  const outline = (hexes) => borders(hexes).map((ring) => `M${ring.map(([hex, side]) => xy(corner(hex, side))).join("L")}z`).join("");

  // A line that rounds off the corners between points.
  function curve(points) {
    const bends = points.slice(1, -1).map((point, n) => `Q${xy(point)} ${xy(n + 3 < points.length ? between(point, points[n + 2]) : points.at(-1))}`);
    return `${xy(points[0])}${bends.join("") || `L${xy(points.at(-1))}`}`;
  }

  const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const path = (kind, d, more = {}) => d && svg("path", { class: kind, d, ...more });

  return {
    R, H, SIDES, at, column, row, beside, centre, corner, read, name, under, steps, within, bounds,
    plus, between, apart, xy, waver, shaken, borders, outline, curve, svg, path,
  };
})();
