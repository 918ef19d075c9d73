"use strict";
// Plotly in the page's own colours. The nth series of a chart has a colour, and also a dash or a
// hatching, so that nobody has to tell colours apart.

const Charts = (() => {
  const DASHES = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"];
  const HATCHES = ["", "/", ".", "\\", "x", "-", "|", "+"];
  const SHAPES = ["circle", "square", "diamond", "triangle-up", "x", "star"];
  const COLOURS = 8;
  const PRINTED_WIDTH = 680;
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

  // Plotly reads tags, links and %{fields} in any label. Users' text must pass through this.
  const text = (words) => String(words).replace(/[&<>%]/g, (sign) => `&#${sign.charCodeAt(0)};`);

  const line = (n, name, x, y, more = {}) => ({
    type: "scatter", name: text(name), x, y,
    mode: y.length > 1 ? "lines" : "markers",
    marker: { color: nth(n), symbol: SHAPES[n % SHAPES.length], size: 7 },
    ...more,
    line: { color: nth(n), dash: DASHES[n % DASHES.length], width: 2, ...more.line },
  });

  const hatching = (n) => ({
    shape: HATCHES[n % HATCHES.length], bgcolor: nth(n, 0.55), fgcolor: nth(n), size: 6,
    solidity: 0.25, fgopacity: 1,
  });

  // One layer of a stack.
  const area = (n, name, x, y, more = {}) => line(n, name, x, y, {
    stackgroup: "all", fillcolor: nth(n, 0.55), fillpattern: hatching(n),
    line: { dash: "solid", width: 0.6 }, ...more,
  });

  const bars = (n, name, x, y, more = {}) => ({
    type: "bar", name: text(name), x, y,
    marker: { color: nth(n, 0.55), pattern: hatching(n), line: { color: nth(n), width: 1 } },
    ...more,
  });

  // The shaded stretch between two lines.
  const band = (n, name, x, low, high, more = {}) => ({
    type: "scatter", mode: "lines", name: text(name), hoverinfo: "skip", showlegend: false,
    x: [...x, ...[...x].reverse()], y: [...high, ...[...low].reverse()],
    fill: "toself", fillcolor: nth(n, 0.16), line: { width: 0 }, ...more,
  });

  // Layout for spans of {name, first, last, lean}: lean seasons are shaded, and a few are named.
  function seasons(spans) {
    const shapes = spans.map((span, n) => ({
      type: "rect", layer: "below", xref: "x", yref: "paper", y0: 0, y1: 1, line: { width: 0 },
      x0: span.first - 0.5, x1: span.last + 0.5,
      fillcolor: span.lean ? colour("cold", 0.17) : colour("faint", n % 2 ? 0.08 : 0),
    }));
    const days = spans.length && spans.at(-1).last - spans[0].first;
    const annotations = spans.filter((span) => span.last - span.first > days / 8).map((span) => ({
      text: text(span.name), x: (span.first + span.last) / 2, y: 1, yref: "paper",
      yanchor: "bottom", showarrow: false, font: { size: 12, color: colour("faint") },
    }));
    return { shapes, annotations };
  }

  function paint(node) {
    const { traces, layout = {} } = drawn.get(node)();
    const axis = {
      gridcolor: colour("rule", 0.55), linecolor: colour("rule"), zeroline: false,
      automargin: true, fixedrange: true,
    };
    const family = getComputedStyle(document.body).fontFamily;
    return Plotly.react(node, traces, {
      width: printing ? PRINTED_WIDTH : node.clientWidth, height: node.clientHeight,
      paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)",
      font: { family, size: 13, color: colour("ink") },
      margin: { l: 44, r: 10, t: 22, b: 30 }, hovermode: "x unified",
      hoverlabel: { bgcolor: colour("card"), bordercolor: colour("rule"), namelength: 40 },
      legend: { orientation: "h", traceorder: "normal", x: 0, y: 0, yref: "container", yanchor: "bottom" },
      ...layout,
      xaxis: { ...axis, showgrid: false, showline: true, ...layout.xaxis },
      yaxis: { ...axis, rangemode: "tozero", ...layout.yaxis },
    }, { displayModeBar: false, displaylogo: false, showSendToCloud: false, showTips: false });
  }

  // Draw in a `.chart` element. `build` returns {traces, layout}, and is called again whenever
  // the theme or the width changes.
  function draw(node, build) {
    drawn.set(node, build);
    return paint(node);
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

  return { draw, line, area, bars, band, seasons, colour, nth, text };
})();
