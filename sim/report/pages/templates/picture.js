"use strict";
// The settlement as a storybook map: the village in the middle, and the places of work around it.
// Whatever will ever be on it has a fixed plot, so that nothing jumps about as the days pass.

const Picture = (() => {
  const PLOT = { width: 150, height: 112 };
  const SKY = 84, CHILD = 0.68;
  const MOST_PLACES = 40, MOST_HOMES = 20, STREET = 59;
  const LOOKS = [ // the first pattern to match a name chooses its drawing
    [/fish|river|stream|lake/, "fish"], [/hunt|game/, "hunt"], [/trap/, "trap"],
    [/wood ?cut|lumber|timber|chop|log/, "wood"], [/quarr|stone|salvage/, "crag"],
    [/min[ei]|ore\b|dig/, "mine"], [/farm|field|garden|grow/, "field"], [/herd|pen\b|pasture/, "pen"],
    [/forag|berr/, "forage"], [/gather|reed/, "reeds"],
  ];
  const NAMED = [ // places that look like their building or their name, whatever the work
    [/orchard/, "orchard"], [/boat/, "boat"], [/salt (pan|marsh)/, "pans"], [/field/, "field"], [/fold\b/, "pen"],
    [/brew/, "vats"], [/crane/, "crane"],
  ];
  const BUILT = [
    [/palisade|wall|stockade|fence/, "wall"], [/kiln|oven|furnace/, "kiln"], [/smoke/, "smokehouse"],
    [/granary|barn|store|silo/, "granary"], [/(saw|fulling |water ?)mill/, "watermill"], [/mill/, "windmill"],
    [/shop|forge|smith|loom|weav/, "workshop"], [/brew|tann|dye|salt/, "vats"], [/\bwell\b|cistern/, "well"],
    [/minster|cathedral|abbey/, "minster"], [/temple|church|chapel|shrine/, "chapel"], [/inn\b|tavern/, "inn"],
    [/market|exchange/, "arcade"], [/crane|hoist/, "crane"], [/school|library/, "school"],
    [/stone house|manor|infirmary|hospital/, "manor"], [/hall/, "hall"], [/tower|keep|fort|mint/, "tower"],
    [/bridge|weir/, "bridge"], [/tent/, "tent"],
  ];
  // Other lands look here first, and have drawings of their own for most of what is above.
  const LAND = DATA.look, NORTH = LAND === "north";
  const OWN = {
    desert: {
      places: [[/water|well\b|spring|qanat/, "spring"], [/date|palm/, "palms"], [/salt/, "pans"], [/frond/, "reeds"], [/brick/, "kiln"]],
      built: [[/caravanserai|khan|inn\b|market|hall/, "hall"]],
      like: { smokehouse: "granary", windmill: "tower", watermill: "workshop", vats: "workshop", minster: "chapel", school: "house", manor: "house" },
    },
    space: {
      places: [[/oxygen|hood|\bair\b/, "bottles"], [/skim|vat|algae/, "vats"], [/solar|charge|mirror/, "panels"], [/salvage|wreck|hulk/, "crag"], [/prospect/, "meadow"]],
      built: [[/berm|shield/, "wall"], [/crack|scrub|reactor|plant/, "kiln"], [/sick|med/, "manor"], [/pad\b|dock|port\b/, "pad"]],
      rest: "house",
    },
  }[LAND] ?? {};
  const YARD = [ // kind of job, drawing, label
    ["craft", "bench", "crafting"], ["preserve", "rack", "preserving"], ["build", "logs", "building"],
    ["labour", "barrow", "labouring"], ["rest", "fire", "resting"], ["play", "swing", "children"], ["ill", "bed", "laid up"],
  ];
  const look = (table, name) => table.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
  const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const drawings = new Map();
  const SHARED = /^(person|hungry|player|damage|bed|rock)$/; // as much at home on a moon as anywhere
  function drawingOf(glyph) {
    if (!drawings.has(glyph)) {
      const own = [glyph, OWN.like?.[glyph], !SHARED.test(glyph) && OWN.rest].find((name) => name && $(`${LAND}-${name}`));
      drawings.set(glyph, own ? `${LAND}-${own}` : `g-${glyph}`);
    }
    return drawings.get(glyph);
  }
  const stamp = (glyph, x, y, scale = 1, more = {}) =>
    svg("use", { href: `#${drawingOf(glyph)}`, transform: `translate(${x} ${y}) scale(${scale})`, ...more });
  const tip = (words) => svg("title", {}, words);
  const scatter = (n) => Math.abs(Math.sin(n * 12.9898 + 1) * 43758.5453) % 1;
  const short = (words, most) => (words.length > most ? `${words.slice(0, most - 1)}…` : words);
  const label = (x, y, words, count) =>
    svg("text", { x, y }, words, count ? svg("tspan", {}, ` ${figure(count)}`) : "");

  let settlement, places, buildings, crowded, lotsWanted, plan;

  function visit(one) {
    settlement = one;
    places = one.places.slice(0, MOST_PLACES);
    buildings = one.buildings.filter((each) => !each.site).map((each) => ({
      ...each, glyph: look(OWN.built ?? [], each.name) ?? look(BUILT, each.name) ?? (each.beds ? "cabin" : "house"),
    }));
    crowded = tracks(own("here", one.key)).population[1].some((heads) => heads > 12) || buildings.length > 2;
    const homes = buildings.reduce((sum, each) => sum + (each.beds ? each.most : 0), 0);
    lotsWanted = buildings.filter((each) => !each.beds && each.glyph !== "wall").length + Math.min(homes, MOST_HOMES);
    plan = undefined;
  }

  function survey(narrow) {
    // A town gets more streets than a village, and a street is about half a plot deep.
    const least = crowded ? (narrow ? 4 : 3) : 1;
    const streets = crowded ? Math.min(10, Math.max(least, Math.ceil(lotsWanted / (narrow ? 5.5 : 6.5)))) : 1;
    const rows = (narrow && crowded ? 4 : crowded || narrow ? 3 : 2) + Math.ceil(((streets - least) * STREET) / PLOT.height);
    const village = { columns: narrow || !crowded ? 3 : 4, rows: narrow && !crowded ? 2 : rows };
    const side = narrow ? 0 : crowded || places.length > 4 ? 2 : 1;
    const columns = village.columns + 2 * side;
    const below = Math.ceil(Math.max(0, places.length - 2 * side * village.rows) / columns);
    const box = {
      x: side * PLOT.width, y: SKY, width: village.columns * PLOT.width, height: village.rows * PLOT.height,
    };
    const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const plots = [];
    for (let row = 0; row < village.rows + below; row++) {
      for (let column = 0; column < columns; column++) {
        if (row < village.rows && column >= side && column < columns - side) continue;
        const sway = narrow ? 0 : scatter(row * 9 + column) * 14 - 7;
        plots.push({ x: (column + 0.5) * PLOT.width + sway / 2, y: SKY + row * PLOT.height + 68 + sway });
      }
    }
    const far = (plot) => Math.hypot(plot.x - centre.x, (plot.y - centre.y) * 1.7);
    plots.sort((a, b) => far(a) - far(b));
    const height = SKY + (village.rows + below) * PLOT.height + 14;
    return { narrow, streets, box, centre, plots, rim: rim(box, centre), width: columns * PLOT.width, height };
  }

  function heavens(sky) {
    const { width, height } = plan;
    const peaks = Array.from({ length: Math.ceil(width / 85) + 1 }, (_, n) => {
      const x = n * 85 + scatter(n) * 40, top = 30 + scatter(n + 40) * 26 + (x < 330 ? 14 : 0);
      if (LAND === "desert") return svg("path", { class: "far", d: `M${x - 130} ${SKY + 14}Q${x - 20} ${top + 6} ${x + 10} ${top + 18}T${x + 130} ${SKY + 14}z` });
      if (LAND === "space") return svg("path", { class: "far", d: `M${x - 80} ${SKY + 14}L${x - 24} ${top + 22}q24 8 48 0L${x + 80} ${SKY + 14}z` });
      return [
        svg("path", { class: "far", d: `M${x - 95} ${SKY + 14}L${x} ${top}L${x + 95} ${SKY + 14}z` }),
        top < 44 && svg("path", { class: "peak", d: `M${x} ${top}l17 11-9-2-6 5-7-5-12 2z` }),
      ];
    });
    const stars = Array.from({ length: 40 }, (_, n) => `M${scatter(n + 7) * width} ${scatter(n + 90) * 56}h0`);
    const clouds = (sky.overcast ? [0.34, 0.45, 0.57, 0.68, 0.8, 0.92] : [0.47, 0.72]).filter((share) => NORTH && share * width > 330);
    const hills = `M0 ${SKY}q${width / 8}-18 ${width / 4}-4t${width / 4} 0t${width / 4}-2t${width / 4} 2`;
    return [
      svg("rect", { class: "sky", width, height: SKY + 14 }),
      svg("path", { class: "stars", d: stars.join("") }),
      LAND === "space" ? [
        svg("circle", { class: "planet", cx: width * 0.88, cy: 34, r: 24 }),
        svg("path", { class: "ring", d: `M${width * 0.88 - 46} 44l92-20` }),
      ] : !sky.overcast && svg("circle", { class: "sun", cx: width * 0.88, cy: 28, r: 16 }),
      peaks,
      clouds.map((share, n) => stamp("cloud", width * share, 30 + scatter(n) * 14, 0.7 + scatter(n + 3) / 2)),
      svg("path", { class: "ground", d: `${hills}V${height}H0z` }),
    ];
  }

  // A crew stands in rows about x, as many as there is room for.
  function folk(crew, x, y, abreast, rows, hungry, size = 1, ailment = () => "") {
    const shown = Math.min(crew.count, abreast * rows);
    const across = Math.ceil(shown / Math.ceil(shown / abreast));
    return Array.from({ length: shown }, (_, n) => {
      const row = Math.floor(n / across), id = crew.ids[n], settler = DATA.settlers[id];
      const left = x + ((n % across) - (across - 1) / 2) * 12 + (row % 2) * 5;
      const top = y - (Math.ceil(shown / across) - 1 - row) * 9;
      const mark = hungry.has(id) ? "hungry" : settler?.player && "player";
      return svg(
        "g", { class: "person", "data-settler": id, color: `var(--series-${(id ?? n) % 7})` },
        settler && tip([settler.name, ailment(id) && `laid up with ${ailment(id)}`, hungry.has(id) && "hungry"].filter(Boolean).join(", ")),
        stamp("person", left, top, size), mark && stamp(mark, left, top, size),
      );
    });
  }

  function landmark(place, { x, y }, state, crew, hungry) {
    const wooded = /wood|forest|scrub|grove/i.test(place.name);
    let glyph = look(OWN.places ?? [], place.activity ?? "") ?? look(NAMED, place.building || place.name) ?? look(LOOKS, place.activity ?? "") ?? look(LOOKS, place.name) ?? "meadow";
    if (glyph === "forage" && !wooded) glyph = "meadow";
    glyph = { market: "stall", caravan: "wagon", scout: "trail" }[place.kind] ?? glyph;
    const graves = (count) => Array.from({ length: Math.min(count, 10) }, (_, n) => {
      const id = state.ids.slice(-10)[n], one = DATA.settlers[id], left = x + [0, -1, 1, -2, 2][n % 5] * 19 + (n > 4 ? 8 : 0);
      return svg("g", { class: "grave", "data-settler": id }, one && tip(`${one.name}, died ${DATA.dates[one.went]}`), stamp("grave", left, y + (n > 4 ? 6 : -10), 1.15));
    });
    const share = state.share;
    return svg(
      "g", { class: "place", "data-find": place.kind === "graves" && "dead" }, tip(state.words),
      place.kind === "graves" ? graves(state.count) : stamp(glyph, x, y, 1, { class: state.absent && "absent" }),
      svg("g", {}, crew && folk(crew, x, y + 9, 9, 2, hungry)),
      label(x, y + 25, short(state.label ?? place.name, 21), crew?.count ?? state.count),
      share !== undefined && [
        svg("rect", { class: "gauge", x: x - 26, y: y + 31, width: 52, height: 4, rx: 2 }),
        svg("rect", { class: share < 0.3 ? "level low" : "level", x: x - 26, y: y + 31, width: 52 * share, height: 4, rx: 2 }),
      ],
    );
  }

  const scenery = ({ x, y }, n) => svg(
    "g", { class: "scenery" },
    stamp(scatter(n) < 0.6 ? "pine" : "tree", x - 30 + scatter(n + 1) * 30, y - 6, 0.75),
    stamp(scatter(n + 5) < 0.5 ? "pine" : "rock", x + 22, y + scatter(n + 2) * 20, 0.65),
    stamp("tuft", x - 34, y + 22), stamp("tuft", x + 44, y - 24),
  );

  // Points around the village, a stake's width apart, from one side of its gate to the other.
  function rim(box, centre) {
    const points = [];
    for (let turn = 0.012; turn < 0.988; turn += 0.0002) {
      const across = -Math.sin(turn * 2 * Math.PI), down = Math.cos(turn * 2 * Math.PI);
      const reach = (across ** 6 + down ** 6) ** (-1 / 6), last = points.at(-1);
      const x = Math.round(centre.x + across * reach * (box.width / 2 - 7));
      const y = Math.round(centre.y + 8 + down * reach * (box.height / 2 - 7));
      if (!last || Math.hypot(x - last[0], y - last[1]) >= 7) points.push([x, y, points.length]);
    }
    return points;
  }

  function wall(share, words, stone) {
    const stakes = plan.rim.slice(0, Math.ceil(share * plan.rim.length)).sort((a, b) => a[1] - b[1]);
    const outline = stakes.map(([x, y, n]) => `M${x - 3.5} ${y + 4}${stone ? `v-${n % 2 ? 15 : 12}h7.5V${y + 4}` : "v-11l3.5-4 3.5 4v11"}z`);
    return svg("path", { class: `${!stone ? "timber" : LAND === "desert" ? "adobe" : "stone"} drawn`, d: outline.join("") }, tip(words));
  }

  // Lots are dealt out from the middle: one to each kind of building, then homes on the rest.
  function houses(today) {
    const { box, centre } = plan;
    const rows = plan.streets, lots = [];
    const scale = !crowded ? 1.3 : plan.narrow ? 1 : 1.1, pitch = (crowded ? 68 : 56) * scale;
    const depth = Math.min(72, Math.max(STREET, (box.height - (plan.narrow ? 212 : 159)) / rows));
    for (let row = 0; row < rows; row++) {
      const across = Math.floor((box.width - 40) / pitch) - ((row + 1) % 2) * (rows > 1);
      for (let n = 0; n < across; n++) {
        const y = box.y + (!crowded ? 88 : plan.narrow ? 70 : 78) + row * depth + scatter(row * 11 + n) * 6;
        lots.push({ x: centre.x + (n - (across - 1) / 2) * pitch, y, row });
      }
    }
    const far = (lot) => Math.abs(lot.x - centre.x) / pitch + (rows - 1 - lot.row) * 1.6;
    lots.sort((a, b) => far(a) - far(b));
    const drawn = [], names = [], free = [...lots];
    function raise(lot, glyph, words, name, damaged) {
      drawn.push([lot.y, svg("g", {}, tip(words), stamp(glyph, lot.x, lot.y, scale), damaged && stamp("damage", lot.x - 18, lot.y - 32))]);
      if (name) names.push(label(lot.x, lot.y + 13, short(name, 12)));
    }
    const kinds = buildings.filter((one) => one.glyph !== "wall").sort((a, b) => !!a.beds - !!b.beds);
    const pairs = lotsWanted + kinds.length <= lots.length ? 2 : 1;
    const owed = kinds.map((one) => (one.beds ? [] : free.splice(0, Math.min(one.most, pairs))));
    const beds = kinds.reduce((sum, one) => sum + (one.beds ? today.building(one).standing : 0), 0);
    const share = Math.min(1, free.length / Math.max(1, beds)); // of each kind of home, if there is no room for all
    kinds.forEach((one, n) => {
      const { standing, damaged, planned, words } = today.building(one);
      const wanted = standing + Math.min(planned, 1);
      const its = one.beds ? free.splice(0, Math.min(Math.ceil(wanted * share), free.length - kinds.length + n + 1 - Math.min(3, Math.ceil(today.homeless / 3)))) : owed[n];
      its.slice(0, wanted).forEach((lot, nth) =>
        raise(lot, nth < standing ? one.glyph : "frame", words, !one.beds && one.name, nth < damaged));
    });
    const { homeless, lodged } = today;
    free.splice(0, Math.ceil(lodged / 6)).forEach((lot, n) => raise(lot, n % 3 ? "cabin" : "house", "Homes"));
    free.splice(0, Math.ceil(homeless / 3)).forEach((lot) => raise(lot, "tent", `${figure(homeless)} without a roof`));
    return [drawn.sort((a, b) => a[0] - b[0]).map(([, node]) => node), names];
  }

  function village(today) {
    const { box, centre, narrow } = plan;
    const walls = buildings.filter((one) => one.glyph === "wall")
      .map((one) => ({ ...today.building(one), stone: LAND === "space" || /wall/i.test(one.name) })).sort((a, b) => a.stone - b.stone)
      .filter((one) => one.standing || one.planned).map((one) => wall(one.standing ? 1 : one.share, one.words, one.stone));
    const kinds = YARD.filter(([kind]) => kind === "rest" || DATA.jobs.some((job) => job.kind === kind));
    const across = narrow && crowded ? Math.max(3, Math.ceil(kinds.length / 2)) : kinds.length, pitch = Math.min(120, (box.width - (across > 6 ? 96 : 76)) / across);
    const yard = kinds.map(([kind, glyph, words], n) => {
      const crew = today.crews.get(kind), x = centre.x + ((n % across) - (across - 1) / 2) * pitch;
      const y = box.y + box.height - 40 - (Math.ceil(kinds.length / across) - 1 - Math.floor(n / across)) * 70;
      if (!crew) return kind !== "ill" && stamp(glyph, x, y - 22, 1.1, { class: kind !== "rest" && "scenery" });
      const people = folk(crew, x, y, Math.floor(pitch / 13), 2, today.hungry, kind === "play" ? CHILD : 1, kind === "ill" ? today.ailment : undefined);
      const lift = crew.count > Math.floor(pitch / 13) ? 29 : 22;
      return svg("g", {}, stamp(glyph, x, y - lift, 1.1), people, label(x, y + 15, words, crew.count));
    });
    return svg("g", { class: "village" }, [walls, houses(today), yard].map((part) => svg("g", {}, part)));
  }

  // Most of the picture is as it was yesterday, and laying a drawing out afresh is slow.
  function renew(old, fresh) {
    const had = [...old.childNodes], wanted = [...fresh.childNodes];
    wanted.forEach((node, n) => {
      const twin = had[n];
      if (!twin) old.append(node);
      else if (twin.isEqualNode(node)) return;
      else if (node.nodeName !== "g" || !twin.cloneNode().isEqualNode(node.cloneNode())) twin.replaceWith(node);
      else renew(twin, node);
    });
    had.slice(wanted.length).forEach((node) => node.remove());
  }

  function draw(today) {
    const node = $("picture"), narrow = matchMedia("screen and (max-width: 699px)").matches;
    if (today.settlement !== settlement) visit(today.settlement);
    if (plan?.narrow !== narrow) {
      plan = survey(narrow);
      node.setAttribute("viewBox", `0 0 ${plan.width} ${plan.height}`);
    }
    const { width, height, centre, plots } = plan, { sky } = today;
    const states = plots.map((_, n) => places[n] && today.place(places[n]));
    const paths = plots.filter((_, n) => states[n] && !narrow).map(({ x, y }) =>
      `M${centre.x} ${centre.y + 40}Q${(centre.x + x) / 2} ${y + 30} ${x} ${y + 2}`);
    node.setAttribute("class", [sky.look, sky.overcast && "overcast", today.deserted && "deserted"].filter(Boolean).join(" "));
    renew(node, svg(
      "g", {},
      svg("g", {}, heavens(sky)),
      svg("path", { class: "path", d: paths.join("") }),
      svg("path", { class: "yard", d: `M${plan.rim.map(([x, y]) => [x, y]).join("L")}z` }),
      svg("rect", { width, height, fill: sky.falling ? `url(#p-${sky.falling})` : "none" }),
      svg("text", { class: "heavens", x: 14, y: 26 }, short(sky.words, narrow ? 48 : 110)),
      village(today),
      plots.map((plot, n) => (states[n]
        ? landmark(places[n], plot, states[n], today.crews.get(places[n]), today.hungry)
        : scenery(plot, n))),
    ));
  }

  function portrait({ id, state, gone, child }) {
    const glyph = state === "died" ? "grave" : "person";
    const colour = gone ? "transparent" : `var(--series-${id % 7})`;
    return svg("svg", { viewBox: "-9 -22 18 24", "aria-hidden": "true", color: colour }, stamp(glyph, 0, 0, child ? CHILD : 1));
  }

  return { draw, portrait };
})();
