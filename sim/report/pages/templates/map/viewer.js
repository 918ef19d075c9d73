"use strict";
// A map to look at: HexMap(node, data).show(scene), where `node` holds frame.html.
// It needs `el` and `fill` from common.js, and nothing else of a page.

function HexMap(node, data) {
  const { R, H, centre, svg, path } = Grid;
  const land = Land(data), part = (name) => node.querySelector(`.m-${name}`);
  if (land.terrains.some(({ tint }) => tint.startsWith("moon"))) { // where nobody lives under thatch
    for (const sign of ["home", "outpost"]) document.getElementById(`m-${sign}`).replaceChildren(Grid.svg("use", { href: "#m-dome" }));
  }
  const frame = part("frame"), stage = part("stage"), [under, over] = stage.children;
  const layers = Object.fromEntries(["veil", "trails", "fixed", "moving", "cursor"].map((name) => [name, over.appendChild(svg("g"))]));
  const NEAREST = 80, OPENS = { least: 24, whole: 12, most: 54 }; // pixels from a hex's centre to its corner
  const PAPER = 900; // as many pixels wide as a printed map is drawn to be
  const MARGIN = 0.15; // of the view, that is drawn on each side of it
  const knownDays = [...new Set(land.knownOn.values())];
  let scene = { day: 0, marks: [], trails: [] }, size, view, drawn, fixed, chosen, timer, following, onScreen;
  let moved = false, whole = false; // whether the reader has chosen the view, and whether it holds all the land
  const was = {}; // what each layer was last drawn from

  const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
  const fits = (box, pad) => Math.min(size.width / (box.right - box.left + 2 * pad), size.height / (box.bottom - box.top + 2 * pad));
  const middle = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });
  function sight(margin, { x, y, zoom } = view) {
    const across = (size.width / zoom) * (0.5 + margin), down = (size.height / zoom) * (0.5 + margin);
    return { left: x - across, right: x + across, top: y - down, bottom: y + down };
  }
  function inSight(hex) {
    const [x, y] = centre(hex), box = sight(0);
    return x - R > box.left && x + R < box.right && y - H / 2 > box.top && y + H / 2 < box.bottom;
  }
  const lead = () => (scene.marks.find((mark) => mark.kind === "party" && mark.players)?.hex ?? land.home ?? land.ground.keys().next().value);

  // The whole map if it can be read so, or else what is known, or else the players and their surroundings.
  function opening() {
    const all = fits(land.box, land.players ? R : 10);
    if (all * R >= OPENS.whole) return { ...middle(land.box), zoom: Math.min(all, OPENS.most / R) };
    const known = Grid.bounds([...land.knownOn.keys(), lead()]), zoom = fits(known, R);
    if (zoom * R >= OPENS.whole) return { ...middle(known), zoom: Math.min(zoom, OPENS.least / R) };
    const [x, y] = centre(lead());
    return { x, y, zoom: OPENS.least / R };
  }

  function look({ x, y, zoom }) {
    zoom = clamp(zoom, Math.min(fits(land.box, 10), OPENS.least / R), NEAREST / R);
    const keep = (at, least, most, span) => (most - least + 20 <= span ? (least + most) / 2 : clamp(at, least - 10 + span / 2, most + 10 - span / 2));
    const { left, right, top, bottom } = land.box;
    view = { x: keep(x, left, right, size.width / zoom), y: keep(y, top, bottom, size.height / zoom), zoom };
    whole = zoom <= fits(land.box, 10) + 1e-9;
    frame.classList.toggle("m-pans", !whole);
  }

  function layer(name, from, draw) {
    if (was[name] === from) return;
    was[name] = from;
    layers[name].replaceChildren(svg("g", {}, draw()));
  }
  function drawDay() {
    const radius = drawn.zoom * R, box = drawn.box, scale = Math.max(1, (radius < Paint.GLYPHS_FROM ? 20 : 27) / radius);
    const known = knownDays.filter((day) => day <= scene.day).length;
    const still = scene.marks.filter((mark) => mark.kind !== "party").map((mark) => [mark.kind, mark.name, mark.hex, mark.secret, mark.unfound]);
    layer("veil", known, () => Marks.veil(land, scene.day, box, radius));
    layer("trails", JSON.stringify(scene.trails), () => Marks.trails(scene, scale));
    layer("fixed", JSON.stringify([known, still]), () => (fixed = Marks.fixed(land, scene, box, radius, scale)).nodes);
    layer("moving", scene, () => Marks.moving(scene, box, scale, fixed));
  }
  function draw() {
    clearTimeout(timer);
    const shown = sight(0), box = sight(MARGIN);
    drawn = { ...view, box: { left: box.left - 2 * R, right: box.right + 2 * R, top: box.top - H, bottom: box.bottom + H } };
    stage.style.transform = "";
    for (const each of [under, over]) each.setAttribute("viewBox", [shown.left, shown.top, shown.right - shown.left, shown.bottom - shown.top].join(" "));
    under.replaceChildren(Paint.land(land, drawn.box, view.zoom * R));
    over.style.setProperty("--weight", Math.max(1, 20 / (view.zoom * R)).toFixed(2));
    for (const name in was) delete was[name];
    drawDay();
    drawScale();
  }
  function drawScale() {
    const hexes = [1, 2, 5, 10, 20, 50, 100].find((count) => count * H * view.zoom >= 56) ?? 200, miles = hexes * land.miles;
    part("scale").style.width = `${(100 * hexes * H * view.zoom) / size.width}%`;
    part("scale").style.setProperty("--parts", hexes < 5 ? 2 : 5);
    part("scale").textContent = `${miles.toLocaleString("en")} ${miles === 1 ? "mile" : "miles"}`;
  }
  // While a hand is moving it, what is already drawn is only slid and stretched.
  function move(to) {
    moved = true;
    look(to);
    const shift = `${(drawn.x - view.x) * view.zoom}px, ${(drawn.y - view.y) * view.zoom}px`;
    stage.style.transform = `translate(${shift}) scale(${view.zoom / drawn.zoom})`;
    clearTimeout(timer);
    timer = setTimeout(draw, 90);
  }
  function zoomBy(times, [x, y] = [view.x, view.y]) {
    const by = Math.min(times, NEAREST / R / view.zoom);
    move({ x: x + (view.x - x) / by, y: y + (view.y - y) / by, zoom: view.zoom * by });
  }
  function reopen() {
    moved = false;
    look(opening());
    draw();
  }
  function resize(width, height) {
    if (!width || (size?.width === width && size.height === height)) return;
    const zoom = view && view.zoom * Math.min(width / size.width, height / size.height);
    size = { width, height };
    look(moved ? { ...view, zoom } : opening());
    draw();
  }

  function describe(hex) {
    const terrain = land.ground.get(hex), note = land.notes.get(hex), known = land.knows(hex, scene.day);
    const heading = el("h3", {}, `Hex ${Grid.name(hex)}`), line = (kind, ...words) => el("p", { class: kind }, words);
    if (land.players && !known) return [heading, line("faint", "Unexplored.")];
    if (!terrain) return [heading, line("faint", "Off the map.")];
    const steps = Grid.steps(hex, land.home), ground = [terrain.name, ...land.features(hex)].join(", ");
    const pace = !terrain.speed ? "It cannot be walked." : terrain.speed !== 100 && `Speed ${terrain.speed}%.`;
    const secrets = [...note?.secrets ?? [], ...(note?.gmOnly ? ["the hex itself"] : [])];
    return [
      heading, line("", note?.name && [el("b", {}, note.name), ": "], note?.name ? ground : ground.charAt(0).toUpperCase() + ground.slice(1), "."),
      line("faint", [steps > 0 && `${(steps * land.miles).toLocaleString("en")} miles from home, direct.`, pace,
        !land.players && !known && "The players do not know it."].filter(Boolean).join(" ")),
      Boolean(note?.told) && line("m-told", el("i", {}, note.told)),
      secrets.length > 0 && line("danger", `GM only: ${secrets.join(", ")}.`),
      scene.marks.filter((mark) => mark.hex === hex).map((mark) => line("", el("b", {}, mark.name), mark.secret && ", in secret", `: ${mark.words}`)),
    ];
  }
  function tell(hex = chosen) {
    layer("cursor", hex ?? "", () => hex && path("m-cursor", Grid.outline(new Set([hex]))));
    part("here").replaceChildren(el("div", {}, describe(hex ?? lead())));
  }
  function choose(hex) {
    chosen = hex;
    if (!inSight(hex)) move({ ...view, x: centre(hex)[0], y: centre(hex)[1] });
    tell();
  }

  // For a page that can act on a hex.
  const pick = (hex) => land.ground.has(hex) && node.dispatchEvent(new CustomEvent("hexpicked", { detail: Grid.name(hex), bubbles: true }));

  const hands = new Map(); // by pointer: where it was last
  let dragged = 0;
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    return [view.x + (clientX - left - width / 2) / view.zoom, view.y + (clientY - top - height / 2) / view.zoom];
  }
  const release = (pointer) => hands.delete(pointer.pointerId);
  fill(frame, {
    pointerdown(pointer) {
      if (pointer.button) return;
      if (!hands.size) dragged = 0;
      hands.set(pointer.pointerId, [pointer.clientX, pointer.clientY]);
      frame.setPointerCapture(pointer.pointerId);
    },
    pointermove(pointer) {
      const before = hands.get(pointer.pointerId), now = [pointer.clientX, pointer.clientY];
      if (!before) return tell(Grid.under(pointOf(pointer)));
      const other = [...hands.values()].find((hand) => hand !== before);
      hands.set(pointer.pointerId, now);
      dragged += Grid.apart(before, now);
      if (other) zoomBy(Grid.apart(now, other) / (Grid.apart(before, other) || 1), pointOf({ clientX: other[0], clientY: other[1] }));
      else if (dragged > 5 && !whole) move({ ...view, x: view.x - (now[0] - before[0]) / view.zoom, y: view.y - (now[1] - before[1]) / view.zoom });
    },
    pointerup(pointer) {
      if (!release(pointer) || dragged > 5) return;
      tell(chosen = Grid.under(pointOf(pointer)));
      pick(chosen);
    },
    pointercancel: release,
    pointerleave: () => tell(),
    dblclick: (click) => zoomBy(1.6, pointOf(click)),
    // The wheel alone scrolls the page. A pinch on a touchpad comes with Ctrl.
    wheel(wheel) {
      if (!wheel.ctrlKey && !wheel.metaKey) return;
      wheel.preventDefault();
      zoomBy(Math.exp(-clamp(wheel.deltaY, -30, 30) / 100), pointOf(wheel));
    },
    keydown(key) {
      if (key.key === "Enter") return pick(chosen ?? lead());
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key.key];
      const from = chosen ?? lead(), zoom = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[key.key], far = key.shiftKey ? 5 : 1;
      // After a click, the arrows still belong to the page.
      const mine = step ? frame.dataset.keys : zoom || key.key === "Home";
      if (!mine || key.altKey || key.ctrlKey || key.metaKey) return;
      key.preventDefault();
      key.stopPropagation();
      if (zoom) return zoomBy(zoom, inSight(from) ? centre(from) : undefined);
      if (!step) return reopen(), choose(lead());
      const hex = Grid.at(Grid.column(from) + far * step[0], Grid.row(from) + far * step[1]), [x, y] = centre(hex), { box } = land;
      if (x > box.left && x < box.right && y >= box.top - 1 && y <= box.bottom + 1) choose(hex);
    },
    // It is read out only here, or it would be on every day that the slider passes.
    blur: () => part("here").setAttribute("aria-live", "off"),
    focus() {
      part("here").setAttribute("aria-live", "polite");
      frame.dataset.keys = frame.matches(":focus-visible") ? "yes" : "";
      if (frame.dataset.keys) choose(chosen ?? lead());
    },
  }, []);
  fill(part("in"), { click: () => zoomBy(1.5) }, []);
  fill(part("out"), { click: () => zoomBy(1 / 1.5) }, []);
  fill(part("back"), { click: reopen }, []);

  const shape = (land.box.right - land.box.left + 2 * R) / (land.box.bottom - land.box.top + 2 * R);
  const paperShape = land.players ? 0.95 : clamp(shape, 0.95, 1.7); // theirs has blank hexes to fill in
  node.style.setProperty("--shape", clamp(shape, 0.8, 1.8).toFixed(3));
  node.style.setProperty("--paper-shape", paperShape.toFixed(3));
  part("hex").textContent = `${land.miles}-mile hexes`;
  const measure = () => onScreen || resize(frame.clientWidth, frame.clientHeight);
  addEventListener("beforeprint", () => {
    onScreen ??= { size, view };
    resize(PAPER, PAPER / paperShape);
  });
  addEventListener("afterprint", () => {
    ({ size, view } = onScreen ?? { size, view });
    onScreen = undefined;
    draw();
  });

  // Painting the land is slow, so the view catches up only now and then while days fly by.
  const leftBehind = () => !moved && !whole && !inSight(lead());
  function follow() {
    following = undefined;
    if (!leftBehind()) return;
    const [x, y] = centre(lead());
    look({ ...view, x, y });
    draw();
  }

  function show(today) {
    scene = today;
    if (!size) {
      resize(frame.clientWidth || PAPER, frame.clientHeight || PAPER / paperShape);
      new ResizeObserver(measure).observe(frame);
    } else drawDay();
    if (leftBehind()) following ??= setTimeout(follow, 250);
    tell();
  }
  const key = (kinds) => part("key").replaceChildren(...Marks.key(land, kinds));

  return { show, key, choose };
}
