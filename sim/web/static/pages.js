// What single pages need: a hex that is picked, odds that are asked, a list that is sifted, a buyer, the players' window.

(() => {
  // The hex is kept in the address, so the page that is fetched again has its route.
  addEventListener("hexpicked", ({ target, detail }) => {
    const page = target.closest("[data-hex-page]")?.dataset.hexPage, here = new URL(location);
    if (page) return location.assign(`${page}?at=${detail}`);
    if (page === undefined) return;
    here.searchParams.set("at", detail);
    history.replaceState(null, "", here);
    Live.refresh().then(() => $("hex").scrollIntoView({ block: "nearest" }));
  });

  // So is a question, which is answered as soon as it changes.
  function asks(event) {
    const form = event.target.closest("[data-asks]");
    if (!form) return;
    event.preventDefault();
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
    Live.refresh();
  }
  addEventListener("change", asks);
  addEventListener("submit", asks);

  function drawRoute() {
    if (!$("hex") || !$("map")) return;
    const { path, at } = $("hex").dataset;
    $("map").show(DATA.day, path ? [{ hexes: path.split(" ").map(Grid.read), players: false, old: false, camps: [] }] : [], at);
  }

  // A word finds the rows in which some word begins with it.
  function sift() {
    for (const input of document.querySelectorAll("[data-sifts]")) {
      const spaced = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")}`;
      const words = spaced(input.value).split(" ").filter(Boolean);
      const rows = [...document.querySelectorAll(`${input.dataset.sifts} > li`)];
      for (const row of rows) {
        const text = spaced(row.textContent);
        row.hidden = !words.every((word) => text.includes(` ${word}`));
      }
      document.querySelector(".unfound").hidden = rows.some((row) => !row.hidden);
    }
  }

  // Whoever is trading goes on to the next market.
  const buyer = `buyer at ${location.pathname}`;
  addEventListener("change", ({ target }) => target.matches("#buyer [type=radio]") && (sessionStorage[buyer] = target.id));
  $(sessionStorage[buyer])?.click();

  addEventListener("input", ({ target }) => target.dataset.sifts && sift());
  addEventListener("refreshed", () => (drawRoute(), sift()));
  addEventListener("click", ({ target }) => target.dataset.firstPost && fetch(target.dataset.firstPost, { method: "POST" }).then(Live.refresh, Live.refresh));
  // A browser shows nothing until a download begins, and a second click would have it written twice.
  addEventListener("click", (click) => {
    if (!click.target.matches("a[download]")) return;
    if (click.detail > 1) return click.preventDefault();
    const close = el("button", { type: "button", class: "small", "data-dismiss": "", "aria-label": "Put this away" }, "×");
    $("said").replaceChildren(el("div", { class: "note" }, el("div", {}, "It is being written, and will be among your downloads."), close));
  });
  drawRoute();
})();
