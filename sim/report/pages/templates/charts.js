"use strict";
// uPlot in the page's own colours. The nth series of a chart has a colour, and also a dash or a
// hatching, so that nobody has to tell colours apart.

const Charts = (() => {
  const DASHES = [[], [7, 5], [2, 4], [8, 4, 2, 4], [14, 6], [14, 5, 2, 5]];
  const SLANT = "M-1 9L9-1M-1 1L1-1M7 9L9 7", BACK = "M-1-1L9 9M-1 7L1 9M7-1L9 1", LEVEL = "M0 4H8", UPRIGHT = "M4 0V8";
  const HATCHES = ["", SLANT, "M3.5 3.5h1v1h-1z", BACK, SLANT + BACK, LEVEL, UPRIGHT, LEVEL + UPRIGHT]; // in a square of 8
  const COLOURS = 8;
  const PRINTED_WIDTH = 680, PRINTED_ZOOM = 3; // paper has finer dots than a screen
  const DAY_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000];
  const drawn = new Map();
  const probe = document.body.appendChild(el("span", { hidden: "" }));
  let printing = false;

  // A colour of the stylesheet, such as "ink" or "danger", as it is in the present theme.
  function colour(name, alpha = 1) {
    probe.style.color = `var(--${name})`;
    const [red, green, blue] = getComputedStyle(probe).color.match(/[\d.]+/g);
    return `rgba(${red},${green},${blue},${alpha})`;
  }
  const nth = (n, alpha) => colour(`series-${n % COLOURS}`, alpha);

  // The three kinds of series. An `unlisted` one is left out of the legend.
  const line = (n, name, x, y, more = {}) => ({ n, name, x, y, width: 2, dash: DASHES[n % DASHES.length], points: y.length < 2, ...more });
  const area = (n, name, x, y) => line(n, name, x, y, { stacked: true, width: 0.6, dash: [] });
  const band = (n, x, low, high, alpha) => [
    line(n, low.name, x, low.y, { width: 0, unlisted: true, points: false }),
    line(n, high.name, x, high.y, { width: 0, unlisted: true, points: false, shade: alpha }),
  ];

  // Fills a canvas with the nth hatching, at so many dots to a pixel of the page.
  function hatch(pen, n, dots) {
    const { canvas } = pen, square = new Path2D(HATCHES[n % HATCHES.length]), all = new Path2D();
    for (let x = 0; x * dots < canvas.width; x += 8) {
      for (let y = 0; y * dots < canvas.height; y += 8) all.addPath(square, { e: x, f: y });
    }
    Object.assign(pen, { fillStyle: nth(n, 0.55), strokeStyle: nth(n) });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.scale(dots, dots);
    pen.stroke(all);
  }

  function hatching(n, dots) {
    const size = Math.round(8 * dots), pen = el("canvas", { width: size, height: size }).getContext("2d");
    hatch(pen, n, size / 8);
    return pen.createPattern(pen.canvas, "repeat");
  }

  function swatch({ n, stacked, dash, width }) {
    const pen = el("canvas", { class: "swatch", width: 84, height: 36 }).getContext("2d");
    if (stacked) hatch(pen, n, 3);
    else if (width) {
      Object.assign(pen, { strokeStyle: nth(n), lineWidth: 6 });
      pen.setLineDash(dash.map((length) => 3 * length));
      pen.stroke(new Path2D("M0 18H84"));
    }
    return pen.canvas;
  }

  // Lean seasons are shaded, and the longer ones are named.
  function seasons(spans, along, wide) {
    const needed = 7.5 * Math.max(...spans.map(({ name }) => name.length));
    return spans.map(({ name, first, last, lean }, n) => {
      const [left, right] = [along(first - 0.5), along(last + 0.5)];
      const shade = lean ? colour("cold", 0.17) : colour("faint", n % 2 ? 0.08 : 0);
      return el("div", { class: "season", style: `left:${left}%;width:${right - left}%;background:${shade}` },
        ((right - left) / 100) * wide > needed && el("span", {}, name));
    });
  }

  // The weightiest signs that there is room for, each a button. `to` says where it leads.
  function signs(marks, along, wide) {
    const room = matchMedia("screen and (max-width: 699px), screen and (pointer: coarse)").matches ? 26 : 17, kept = [];
    for (const mark of [...marks].sort((a, b) => b.weight - a.weight)) {
      if (kept.every((other) => (Math.abs(along(other.day) - along(mark.day)) / 100) * wide >= room)) kept.push(mark);
    }
    return kept.sort((a, b) => a.day - b.day).map(({ day, sign, words, grave, to }) => el(
      "button", { type: "button", class: grave ? "sign grave" : "sign", style: `left:${along(day)}%`, title: words, "aria-label": words, tabindex: -1, ...to }, sign));
  }

  // What each series stood at, beside the pointer.
  function reader(series, suffix) {
    const node = el("div", { class: "reading", hidden: "" }), swatches = series.map(swatch);
    function read(plot) {
      const { idx, left } = plot.cursor, day = plot.data[0][idx];
      node.hidden = day === undefined || left < 0;
      if (node.hidden) return;
      const rows = series.flatMap(({ name, x, y }, n) => (x.includes(day) ? [{ name, n, value: y[x.indexOf(day)] }] : []))
        .sort((a, b) => (series[0].stacked ? b.n - a.n : b.value - a.value)) // as they lie, from the top
        .map(({ name, n, value }) => el("div", {}, swatches[n], name, el("b", {}, figure(Math.round(100 * value) / 100), suffix)));
      node.replaceChildren(el("b", {}, `Day ${Math.round(day)}`), ...rows);
      const wide = plot.over.clientWidth, before = left > wide / 2;
      node.style.left = `${Math.max(0, Math.min(wide - node.offsetWidth, before ? left - node.offsetWidth - 12 : left + 12))}px`;
    }
    return { node, read };
  }

  // The columns that uPlot draws: each layer of a stack lies on the one before.
  function columns(series) {
    const heights = [];
    for (const { y, stacked } of series) heights.push(stacked && heights.length ? y.map((value, n) => value + heights.at(-1)[n]) : y);
    return series.length ? uPlot.join(series.map(({ x }, n) => [x, heights[n]])) : [[]];
  }

  function options(series, data, { days: [first, last], suffix = "" }, zoom) {
    const dots = devicePixelRatio * zoom, font = `${13 * zoom}px ${getComputedStyle(document.body).fontFamily}`;
    const top = 1.14 * (data.slice(1).flat().reduce((most, y) => Math.max(most, y ?? 0), 0) || 1);
    const axis = { font, stroke: colour("ink"), gap: 6 * zoom, ticks: { show: false } }, rule = { stroke: colour("rule"), width: zoom };
    const fill = (one) => (one.stacked ? hatching(one.n, dots) : nth(one.n, one.shade));
    return {
      padding: [22 * zoom, 26 * zoom, 0, 0], legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false }, points: { size: 6 } },
      scales: { x: { time: false, range: first < last ? [first, last] : [first - 1, last + 1] }, y: { range: [0, top] } },
      axes: [
        { ...axis, size: 27 * zoom, space: 75 * zoom, incrs: DAY_STEPS, grid: { show: false }, border: { show: true, ...rule }, values: (_, ticks) => ticks.map((day) => `day ${day}`) },
        {
          ...axis, space: 34 * zoom, grid: { ...rule, stroke: colour("rule", 0.55) },
          size: (_, labels) => (10 + 7 * Math.max(2, ...(labels ?? []).map((label) => label.length))) * zoom,
          values: (_, ticks) => ticks.map((y) => figure(y) + suffix),
        },
      ],
      series: [{}, ...series.map((one, n) => ({
        stroke: nth(one.n), width: one.width * zoom, dash: one.dash.map((length) => length * dots), pxAlign: false,
        fill: one.stacked && !n ? fill(one) : undefined, points: { show: one.points, size: 6 * zoom, fill: nth(one.n) },
      }))],
      bands: series.flatMap((one, n) => (n && (one.stacked || one.shade) ? [{ series: [n + 1, n], fill: fill(one) }] : [])),
    };
  }

  function paint(node) {
    const state = drawn.get(node), chart = state.build(), [first, last] = chart.days, zoom = printing ? PRINTED_ZOOM : 1;
    const listed = chart.series.filter((one) => !one.unlisted), series = chart.series.filter((one) => !state.off.has(one.name));
    const entry = (one, n) => el("button", { type: "button", "aria-pressed": String(!state.off.has(one.name)), title: "Show or hide", click() {
      if (!state.off.delete(one.name)) state.off.add(one.name);
      paint(node);
      node.querySelectorAll(".legend button")[n].focus();
    } }, swatch(one), one.name);
    const room = el("div", { class: "canvas-room" }), reading = reader(series, chart.suffix);
    state.plot?.destroy();
    node.style.width = printing ? `${PRINTED_WIDTH}px` : "";
    node.replaceChildren(room, el("div", { class: "legend" }, listed.map(entry)));
    const data = columns(series), wide = room.clientWidth - 60;
    const plot = state.plot = new uPlot({
      ...options(series, data, chart, zoom), width: room.clientWidth * zoom, height: room.clientHeight * zoom, hooks: { setCursor: [reading.read] },
    }, data, room);
    Object.assign(plot.root.style, { transform: `scale(${1 / zoom})`, fontSize: `${zoom}em` });
    const along = (day) => Math.max(0, Math.min(100, (100 * (day - first)) / Math.max(1, last - first)));
    plot.over.append(...seasons(chart.seasons, along, wide), ...signs(chart.marks ?? [], along, wide), chart.over ?? "", reading.node);
    if (!chart.choose) return;
    plot.over.style.cursor = "pointer";
    room.addEventListener("click", (click) => {
      const { left, width } = plot.over.getBoundingClientRect();
      if (!click.target.closest("button")) chart.choose(Math.round(first + ((click.clientX - left) / width) * (last - first)));
    });
  }

  // Draw in a `.chart` element. `build` is called again whenever the theme or the width changes. It
  // returns {days: [first, last], series, seasons}, and may add a `suffix` for the figures, `marks`,
  // a node to lay `over` the plot, and `choose`, which is given the day that is clicked.
  function draw(node, build) {
    drawn.set(node, { ...drawn.get(node), build, off: new Set() });
    paint(node);
  }

  const repaint = () => [...drawn.keys()].forEach(paint);
  function print(on) {
    printing = document.documentElement.classList.toggle("printing", on);
    repaint();
  }
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) repaint();
    width = innerWidth;
  });
  addEventListener("themechange", repaint);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  addEventListener("beforeprint", () => print(true));
  addEventListener("afterprint", () => print(false));

  return { draw, line, area, band, plotted: (node) => drawn.get(node).plot };
})();
