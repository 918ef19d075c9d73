"use strict";
// The run's story, and the links into it.

// The big events, each with a sign of its own.
const SIGNS = new Map([
  ["died", "†"], ["wiped_out", "†"], ["famine_began", "!"], ["rationing_began", "!"], ["fires_went_out", "!"], ["ran_out", "!"], ["need_rationed", "!"],
  ["left", "▼"], ["arrived", "▲"], ["fortune", "★"], ["discovered", "◆"], ["caravan_lost", "×"],
  ["stage_reached", "⌂"], ["stage_lost", "⌂"],
]);
const NEWS = 2, MAJOR = 3;
const TALES = DATA.tales.map((tales, day) =>
  tales.map(([weight, kind, text, settlers, secret]) => ({ day, weight, kind, text, settlers, secret })));

const secretTag = () => el("span", { class: "tag" }, "secret");
const told = (tale) => el("span", { class: `weight-${tale.weight}` }, People.linked(tale.text, tale), tale.secret && [" ", secretTag()]);
const settlerLink = (id) => el("button", { type: "button", class: "link", "data-settler": id }, DATA.settlers[id].name);
const dayLink = (day, words) => el("button", { type: "button", class: "link faint", "data-day": day, title: `Go to day ${day}` }, words);

// Stretches of one season: {name, first, last, lean}.
const SEASONS = (tracks("sky").season?.[0] ?? []).map((first, n, firsts) => ({
  name: tracks("sky").season[1][n] || "", first, last: (firsts[n + 1] ?? DATA.day + 1) - 1,
  lean: valueOn(tracks("sky").lean, first),
}));
