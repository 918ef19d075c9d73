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
// The name of a group of which home and each outpost have their own.
const own = (group, key) => (key ? `${group}@${key}` : group);

const COINS = [...DATA.coins].sort((a, b) => b[1] - a[1]);
function money(amount) {
  let left = Math.abs(amount);
  const parts = COINS.flatMap(([name, worth]) => {
    const count = Math.floor(left / worth);
    left %= worth;
    const one = count === 1 && /[a-z]{2}([^aeiosu]|[^hisx]e)s$/.test(name);
    return count ? [`${figure(count)} ${one ? name.slice(0, -1) : name}`] : [];
  });
  return (amount < 0 ? "-" : "") + (parts.join(" ") || `0 ${COINS.at(-1)[0]}`);
}

const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
const counted = (count, one, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;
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
