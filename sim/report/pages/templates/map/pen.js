"use strict";
// The small drawings of terrain. No two are quite alike, and each stands on the point it is given.

function Pen() {
  const { waver, path, plus, apart } = Grid;
  const BAND = 6; // drawings within so far of one another, north to south, share their paths
  const LAYERS = ["leaf", "fir", "palm", "knoll", "rock", "shade", "snow", "ink", "fine", "dots", "wet"];
  const bands = new Map(), read = new Map();
  let band, x0, y0, size, seed, drawn;

  const some = (by) => by * waver(seed, drawn++);
  // Numbers in a stroke are pairs, across and down from the drawing's foot. They are written in
  // whole tenths, which is several times quicker.
  function stroke(layer, parts, ...values) {
    if (!read.has(parts)) read.set(parts, parts.join("?").match(/[A-Za-z?]|-?[\d.]+/g).map((word) => (isNaN(word) ? word : Number(word))));
    let placed = "", numbers = 0, holes = 0;
    for (const word of read.get(parts)) {
      const value = word === "?" ? values[holes++] : word;
      placed += typeof value === "string" ? value : ` ${Math.round(10 * ((numbers++ % 2 ? y0 : x0) + value * size))}`;
    }
    band[layer] = (band[layer] ?? "") + placed;
  }
  const [leaf, fir, palm, knoll, rock, shade, snow, ink, fine, dots, wet] = LAYERS.map((layer) => (...parts) => stroke(layer, ...parts));

  const THINGS = {
    fir() {
      const top = some(0.7);
      fir`M${top} -14L2.6 -9L1.3 -9.2L3.8 -5.2L2.2 -5.5L4.9 -1.8L-4.9 -1.8L-2.2 -5.5L-3.8 -5.2L-1.3 -9.2L-2.6 -9z`;
      shade`M${top} -14L2.6 -9L1.3 -9.2L3.8 -5.2L2.2 -5.5L4.9 -1.8L0.4 -1.8z`;
      ink`M0 -1.8L0 0.8`;
    },
    oak() {
      const top = -14 + some(1);
      leaf`M-2.6 -2.6C-7 -2 -7 -7.6 -4.2 -8C-4.8 ${top} 3.6 ${top} 3.8 -8.6C7.4 -8 7 -2 2.6 -2.6Q0 -1.6 -2.6 -2.6z`;
      shade`M3.8 -8.6C7.4 -8 7 -2 2.6 -2.6Q0 -1.6 -2.6 -2.6Q3.6 -3.4 3.8 -8.6z`;
      ink`M0 -4L0 0.8`;
    },
    palm() {
      const lean = some(1.5);
      ink`M${lean} 0.5Q${lean + 1.6} -5 0 -10`;
      palm`M0 -10Q-5 -12.6 -7.4 -6Q-4 -9.4 0 -10Q5 -12.6 7.4 -6Q4 -9.4 0 -10Q-2 -15.6 -6.4 -13Q-2.6 -12.6 0 -10Q2 -15.6 6.4 -13Q2.6 -12.6 0 -10z`;
    },
    thicket() {
      palm`M-6 0C-9 -3 -6 -6.4 -3.6 -5.2C-3 -9.6 3 -9.6 3.6 -5.4C7 -6.4 8.6 -2.4 6 0z`;
      fine`M-2.6 -1.4Q-2 -3.4 -0.4 -3M1.6 -1Q2.6 -3.2 4.2 -2.2`;
    },
    peak() {
      const top = some(2.5), high = -23 + some(2), left = -8 + some(1.2), right = 7.5 + some(1.2);
      rock`M-17 0L${left - 2} -10L${left} -11L${top - 2.5} ${high + 3}L${top} ${high}L${right - 2} -14L${right} -13.4L11.5 -6L17 0`;
      shade`M${top} ${high}L${right - 2} -14L${right} -13.4L11.5 -6L17 0L4 1.6L0.6 -4L${top + 2.4} -9L${top - 0.8} -14.5z`;
      fine`M${top} ${high}L${top - 0.8} -14.5L${top + 2.4} -9L0.6 -4L3 0M${left} -11L${left + 1} -6.5L${left - 1} -3`;
      fine`M${right - 2.6} -11.4L${right - 3.8} -8M${right} -9L${right - 2} -4M10.4 -5L9 -1.4`;
    },
    hill() {
      const top = some(1.6), high = -10.5 + some(1.2);
      knoll`M-12 0C-7 -3 ${top - 5} ${high} ${top} ${high + 1}C${top + 5} ${high + 1.4} 7.5 -3 12 0`;
      shade`M${top + 1} ${high + 1.2}C${top + 5} ${high + 2} 7.5 -3 12 0L4 0.4Q4.6 -5 ${top + 1} ${high + 1.2}z`;
      fine`M${top + 2.8} -6.4L${top + 1.6} -4M5.4 -4.4L4.2 -1.8M7.8 -2.4L7.2 -0.8`;
    },
    tuft: () => fine`M-1.2 0L${-2.8 + some(0.5)} -2.6M0 0L${some(0.6)} -3.8M1.2 0L${2.8 + some(0.5)} -2.4`,
    reeds() {
      ink`M0 0L${some(0.6)} -7.4M-1.4 0Q-1.8 -3.6 -3.6 -5.4M1.4 0Q1.8 -3.6 3.6 -5.2M-2.8 0L-5 -2.4M2.8 0L5 -2.2`;
      wet`M-7.5 1.2L${7 + some(1)} 1.2M${-3.5 + some(1)} 3.4L4 3.4`;
    },
    puddle: () => wet`M-5 0L${4 + some(1)} 0M${-1 + some(1)} 2.2L6.5 2.2`,
    dune() {
      ink`M-11 0Q-4 -1 ${some(1)} -5Q5 -1.4 11 -0.6`;
      fine`M0.2 -4.8Q-1 -1.6 2.4 1`;
      dots`M3 -1.6L3 -1.6M5.4 0L5.4 0M4.4 1.8L4.4 1.8M7.8 1.2L7.8 1.2`;
    },
    sand() {
      for (let n = 0; n < 4; n++) {
        const x = some(6), y = some(3.5);
        dots`M${x} ${y}L${x} ${y}`;
      }
    },
    drift() {
      snow`M-8 0Q-3 -4.6 1 -2.4Q4 -3.4 8 0`;
      fine`M-4 2L${2 + some(1)} 2`;
    },
    frost: () => fine`M0 -4.6L0 0.6M-2.3 -3.3L2.3 -0.7M-2.3 -0.7L2.3 -3.3`,
    wave: () => wet`M-7 0Q-4.6 0 -3.5 -2Q-2.4 0 0 0Q2.4 0 3.5 -2Q4.6 0 7 0`,
  };
  const OWN_MARKS = [
    () => ink`M-2.4 -2L2.4 -2M0 -4.4L0 0.4`,
    () => ink`M-2.6 0L0 -4.4L2.6 0z`,
    () => ink`M-4.5 0L-2.2 -3L0 0L2.2 -3L4.5 0`,
    () => ink`M0 0C-3 0 -3 -4.4 0 -4.4C3 -4.4 3 0 0 0`,
    () => ink`M-3 0L-0.6 -4M0.6 0L3 -4`,
    () => ink`M0 0.4L-2.2 -2L0 -4.4L2.2 -2z`,
  ];

  const WOOD = [[-14, -5], [0, -2], [14, -5], [-21, 6], [-8, 7], [8, 7], [21, 6], [-15, 17], [0, 15], [15, 17], [-7, 24], [7, 24]];
  const OPEN = [[-11, -8], [10, -5], [-17, 7], [0, 6], [16, 10], [-5, 19]];
  const THREE = [[5, -4], [-11, 8], [8, 19]];
  const each = (spots, thing) => spots.map((spot, n) => [thing(n), spot]);
  // What stands in a hex of each look: [thing, spot, size].
  const PLANS = {
    plains: (hex) => each(OPEN, (n) => waver(hex, n) > -0.25 && "tuft"),
    forest(hex) {
      const [x, y] = Grid.centre(hex), firs = Math.sin(x / 170 + 1) + Math.cos(y / 130);
      return each(WOOD, (n) => waver(hex, n + 40) > -0.86 && (firs + 1.1 * waver(hex, n) > 0 ? "fir" : "oak"));
    },
    jungle: (hex) => each(WOOD, (n) => ((n + hex) % 2 ? "palm" : "thicket")),
    hills: () => each(THREE, () => "hill"),
    mountains: () => [["peak", [11, 4], 0.82], ["peak", [-6, 14], 1.15], ["peak", [11, 22], 0.62]],
    swamp: () => each(OPEN, (n) => ([0, 3, 4].includes(n) ? "reeds" : "puddle")),
    desert: () => [...each(THREE, () => "dune"), ["sand", [-12, -8]], ["sand", [15, 6]], ["sand", [-8, 19]]],
    tundra: () => each(OPEN, (n) => ([1, 2, 5].includes(n) ? "drift" : n !== 3 && "frost")),
    coast: () => each([...OPEN, [8, 18], [-2, -10]], () => "sand"),
    water: () => [["wave", [0, 5]]],
  };
  const ROOM = { peak: 11, hill: 8, dune: 8 }; // that each keeps from a river or a road

  function stand(draw, [x, y], scale) {
    const nth = Math.floor(y / BAND);
    if (!bands.has(nth)) bands.set(nth, {});
    [band, x0, y0, size] = [bands.get(nth), x, y, scale];
    draw();
  }

  // Fill a hex with its terrain, but for where any of the `taken` are: [point, how far round it].
  function cover(hex, terrain, taken = [], wooded = false) {
    [seed, drawn] = [hex, 100];
    let plan = PLANS[terrain.look]?.(hex) ?? [];
    if (terrain.own) plan = [...plan.filter((_, n) => n % 3 !== 2), ...each(terrain.look ? [[-15, -4], [-9, 21], [19, 8]] : OPEN, () => "own")];
    if (wooded) plan = [...plan, ...each([[-13, -3], [19, 8], [-7, 23]], () => "fir")];
    const flip = waver(hex, 7) > 0 ? 1 : -1;
    for (const [thing, [across, down], scale = 1] of plan.filter(([thing]) => thing)) {
      const foot = plus(Grid.centre(hex), [flip * across + some(1.8), down + some(1.2)]);
      const room = (ROOM[thing] ?? 4.5) * scale;
      // One that has no room is tried smaller, and then to either side.
      const fit = [[0, 1], [0, 0.65], [-7, 0.65], [7, 0.65]].slice(0, ROOM[thing] ? 4 : 1).find(([aside, share]) =>
        taken.every(([point, round]) => apart(point, plus(foot, [aside, -0.7 * room * share])) > round + room * share));
      const draw = THINGS[thing] ?? OWN_MARKS[(terrain.own - 1) % OWN_MARKS.length];
      if (fit) stand(draw, plus(foot, [fit[0], 0]), scale * fit[1] * (1 + some(0.09)));
    }
  }

  const strokes = () => Grid.svg("g", { class: "m-pen", transform: "scale(0.1)" }, [...bands].sort((a, b) => a[0] - b[0])
    .map(([, its]) => LAYERS.map((layer) => path(`m-${layer}`, its[layer]))));

  return { cover, strokes };
}
