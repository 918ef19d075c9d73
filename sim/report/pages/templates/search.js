"use strict";
// What a search finds.

// Of the scripts that put spaces between words. In any other, a word may begin anywhere.
const LETTERS = "\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\p{M}\\p{N}";
const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => plain(text).split(/\s+/).filter(Boolean);
const literally = (words) => words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

// Gives a test of a text: each word typed must begin a word of it. But a settler's name must be
// the whole word, and a word for one of the big events finds the others for it too.
const finder = (() => {
  const NAMES = new Set(DATA.settlers.flatMap((one) => wordsOf(one.name)));
  const DEATH = "dead death deaths die died dies killed".split(" "); // these find a †, and not "nearly died" or "death's door"
  const ALIKE = [
    "ill illness sick sickness", "hurt injured injury injuries",
    "hunger hungry starved starving starvation", "birth births born", "wed wedding weddings married marriage",
    "arrival arrivals arrived newcomer newcomers", "left leavers departed",
  ].map((words) => words.split(" "));

  function pattern(word) {
    const whole = (words) => `(^|[^${LETTERS}])(${words.map(literally).join("|")})(?![${LETTERS}])`;
    const alike = NAMES.has(word) ? [word] : ALIKE.find((words) => words.includes(word));
    if (alike) return new RegExp(whole(alike), "u");
    return new RegExp(DEATH.includes(word) ? `†|${whole([word])}(?!')` : `(^|[^${LETTERS}])${literally(word)}`, "u");
  }
  return (query) => {
    const patterns = wordsOf(query).map(pattern);
    return (text) => {
      const words = patterns.length ? plain(text) : "";
      return patterns.every((each) => each.test(words));
    };
  };
})();
