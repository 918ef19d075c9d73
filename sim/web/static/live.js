// Keeps an open page up with the log, whoever writes it.

const Live = (() => {
  const page = document.body.dataset, served = new WeakMap(); // each live part, as it came
  const parts = (root) => [...root.querySelectorAll("[data-live]")];
  const sent = new Set(); // changes that have yet to be answered
  let source, latest = page.stamp, fetching, again, timer;

  function drawMap() {
    const node = $("map");
    if (!node || node.show) return;
    Object.assign(DATA, JSON.parse(node.querySelector(".m-data").textContent));
    node.show = Abroad.chart(node);
    node.show(DATA.day);
  }

  // What was open, typed or in focus in a part stays so in the part that takes its place.
  function replace(old, fresh) {
    const twin = (node) => node?.id && fresh.querySelector(`#${CSS.escape(node.id)}`);
    const focused = old.contains(document.activeElement) && document.activeElement;
    served.set(fresh, fresh.outerHTML);
    for (const node of old.querySelectorAll("details[id]")) if (twin(node)) twin(node).open = node.open;
    for (const node of old.querySelectorAll("input[id], select[id]")) if (twin(node) && node.dataset.typed) Object.assign(twin(node), { value: node.value, checked: node.checked }).dataset.typed = "yes";
    old.replaceWith(fresh);
    htmx.process(fresh);
    if (focused) (twin(focused) || $("main")).focus({ preventScroll: true });
  }

  async function fetchAgain() {
    await Promise.all(sent);
    const text = await fetch(location.href).then((answer) => answer.ok && answer.text()).catch(() => undefined);
    if (!text) return;
    const fresh = new DOMParser().parseFromString(text, "text/html");
    if (sent.size) return (again = true); // a form must still be there when its answer comes
    const ids = (root) => parts(root).map((part) => part.id).join();
    if (ids(fresh) !== ids(document)) return location.reload();
    for (const part of parts(fresh)) if (served.get($(part.id)) !== part.outerHTML) replace($(part.id), part);
    page.stamp = fresh.body.dataset.stamp;
    document.title = fresh.title;
    drawMap();
    dispatchEvent(new Event("refreshed"));
    wait();
  }

  // A page that waits on work in the background says after how many milliseconds to look again.
  function wait() {
    const waiting = document.querySelector("[data-waiting]");
    clearTimeout(timer);
    if (waiting) timer = setTimeout(refresh, waiting.dataset.waiting);
  }

  function refresh() {
    again = true;
    return (fetching ??= (async () => {
      while (again) {
        again = false;
        await fetchAgain();
      }
      fetching = undefined;
    })());
  }

  // A browser keeps only six connections to a site, so a hidden tab gives its own up.
  function listen() {
    source?.close();
    if (document.hidden || !page.stream) return;
    source = new EventSource(page.stream);
    source.onopen = () => ($("cut-off").hidden = true);
    source.onerror = () => setTimeout(() => ($("cut-off").hidden = document.hidden || source.readyState === EventSource.OPEN), 1500);
    source.onmessage = async ({ data }) => {
      latest = data;
      await fetching;
      if (latest !== page.stamp) refresh();
    };
  }

  for (const part of parts(document)) served.set(part, part.outerHTML);
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", () => source?.close());
  addEventListener("pageshow", listen);
  addEventListener("changed", refresh);
  addEventListener("input", ({ target }) => (target.dataset.typed = "yes"));
  // Quick hands may send the next change before the page has caught up with their last.
  addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    const answered = new Promise((done) => xhr.addEventListener("loadend", () => {
      page.stamp = xhr.getResponseHeader("X-Stamp") ?? page.stamp;
      done(sent.delete(answered));
    }));
    sent.add(answered);
  });
  drawMap();
  wait();
  return { refresh };
})();
