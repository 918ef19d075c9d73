"use strict";
// Reading the run's data, and the small pieces that every part of the page uses.

// A track is [days, values]: each value holds from its day on, and 0 is nothing.
const tracks = (group) => (Object.hasOwn(DATA.tracks, group) ? DATA.tracks[group] : {});

function valueOn([days, values], day) {
  let low = 0, high = days.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (days[middle] <= day) low = middle + 1;
    else high = middle;
  }
  return low ? values[low - 1] : 0;
}

const stateOn = (group, day) => new Map(
  Object.entries(tracks(group)).map(([key, track]) => [key, valueOn(track, day)]).filter(([, value]) => value),
);

const COINS = [...DATA.coins].sort((a, b) => b[1] - a[1]);
function money(amount) {
  let left = Math.abs(amount);
  const parts = COINS.flatMap(([name, worth]) => {
    const count = Math.floor(left / worth);
    left %= worth;
    return count ? [`${figure(count)} ${name}`] : [];
  });
  return (amount < 0 ? "-" : "") + (parts.join(" ") || `0 ${COINS.at(-1)[0]}`);
}

const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
const spaced = (nodes) => nodes.flatMap((node, n) => (n ? [" ", node] : [node]));
const nothing = (words) => el("p", { class: "faint" }, words);
const put = (node, ...children) => {
  node.replaceChildren();
  return fill(node, {}, children);
};

// The first column is words, and the others are figures.
const ledger = (headings, rows) => el(
  "table", {},
  headings && el("thead", {}, el("tr", {}, headings.map((words, n) => el("th", { class: n > 0 && "number" }, words)))),
  el("tbody", {}, rows.map((row) => el("tr", {}, row.map((cell, n) => el("td", { class: n > 0 && "number" }, cell))))),
);

// The big events, each with a sign of its own.
const SIGNS = new Map([
  ["died", "†"], ["wiped_out", "†"], ["famine_began", "!"], ["rationing_began", "!"], ["fires_went_out", "!"],
  ["left", "▼"], ["arrived", "▲"], ["fortune", "★"], ["discovered", "◆"], ["caravan_lost", "×"],
]);
const NEWS = 2, MAJOR = 3;
const TALES = DATA.tales.map((tales, day) =>
  tales.map(([weight, kind, text, settlers, secret]) => ({ day, weight, kind, text, settlers, secret })));

const secretTag = () => el("span", { class: "tag" }, "secret");
const told = (tale) => el("span", { class: `weight-${tale.weight}` }, tale.text, tale.secret && [" ", secretTag()]);
const settlerLink = (id) => el("button", { type: "button", class: "link", "data-settler": id }, DATA.settlers[id].name);
const dayLink = (day, words) => el("button", { type: "button", class: "link faint", "data-day": day, title: `Go to day ${day}` }, words);

// Stretches of one season: {name, first, last, lean}.
const SEASONS = (tracks("sky").season?.[0] ?? []).map((first, n, firsts) => ({
  name: tracks("sky").season[1][n] || "", first, last: (firsts[n + 1] ?? DATA.day + 1) - 1,
  lean: valueOn(tracks("sky").lean, first),
}));
