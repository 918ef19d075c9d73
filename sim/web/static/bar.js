// The one line. Enter takes it only once its reading is in sight, and of pasted notes the first.

(() => {
  const bar = $("bar"), line = $("line"), reading = $("reading");
  if (!bar) return;
  const lines = (text = line.value) => text.split("\n").map((each) => each.trim()).filter(Boolean);
  const isRead = () => reading.firstElementChild?.dataset.of === lines()[0];
  let sent, stamp; // the line that is on its way, and the log by which the line was read

  function fit() {
    line.rows = Math.min(8, line.value.split("\n").length);
    sessionStorage[bar.getAttribute("hx-post")] = line.value; // notes outlast a look at another page
  }
  function become(left) {
    line.value = left.join("\n");
    line.setSelectionRange(left[0]?.length ?? 0, left[0]?.length ?? 0);
    reading.replaceChildren();
    fit();
    htmx.trigger(line, "reread");
  }

  bar.addEventListener("htmx:confirm", (event) => {
    if (event.target !== bar) return;
    sent = lines()[0];
    if (sent && isRead() && reading.firstElementChild.dataset.sound) return;
    event.preventDefault();
    event.stopPropagation();
    if (isRead() && reading.querySelector("[data-on-enter]")) reading.querySelector("[data-on-enter]").click();
    else htmx.trigger(line, "reread");
  });
  bar.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
    parameters.line = lines()[0] ?? "";
    parameters.more = lines().slice(1).length;
  });
  bar.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target === bar && detail.successful && lines()[0] === sent) become(lines().slice(1));
  });
  reading.addEventListener("click", ({ target }) => {
    if ("onEnter" in target.dataset) bar.addEventListener("htmx:afterRequest", () => become(lines().slice(1)), { once: true });
    if (!("offer" in target.dataset || "skip" in target.dataset)) return;
    become([target.dataset.offer ?? [], lines().slice(1)].flat());
    line.focus();
  });
  line.addEventListener("input", () => {
    fit();
    if (!line.value) reading.replaceChildren();
    reading.firstElementChild?.classList.toggle("stale", !isRead());
  });
  line.addEventListener("keydown", (key) => {
    if (key.key !== "Enter" || key.shiftKey || key.isComposing) return;
    key.preventDefault();
    if (!key.repeat) bar.requestSubmit();
  });
  addEventListener("refreshed", () => {
    if (line.value && stamp !== document.body.dataset.stamp) htmx.trigger(line, "reread");
    stamp = document.body.dataset.stamp;
  });
  addEventListener("keydown", (key) => {
    if (key.key === "Escape") $("said").replaceChildren();
    if (key.ctrlKey || key.metaKey || key.target.closest("input, textarea, select, dialog")) return;
    if (/^\d$/.test(key.key) && !key.altKey) document.querySelector(`[aria-keyshortcuts="${key.key}"]`).click();
    if (key.key !== "/") return;
    key.preventDefault();
    line.focus();
  });
  addEventListener("load", () => {
    const left = lines(sessionStorage[bar.getAttribute("hx-post")] ?? "");
    if (left.length && !line.value) become(left);
  });
})();
