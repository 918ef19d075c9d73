// What every form does: it is sent once, with the stamp of what the page shows, and a refusal
// goes beside its field with all that was typed left as it is.

(() => {
  const on = (name, listener) => document.addEventListener(name, listener);
  const formOf = (node) => node.closest("form") ?? node.parentElement;

  // The page may be up to date again before the second click of a double click.
  document.addEventListener("click", (click) => {
    if (click.detail < 2 || !click.target.closest("form button:not([type=button]), [hx-post]:not(form)")) return;
    click.preventDefault();
    click.stopPropagation();
  }, true);
  on("keydown", (key) => key.repeat && key.key === "Enter" && key.preventDefault());

  on("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "post") detail.parameters.stamp ??= document.body.dataset.stamp;
  });

  function clear(form) {
    form.querySelectorAll(".refusal[data-field]").forEach((node) => node.remove());
    for (const field of form.querySelectorAll("[aria-invalid]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    }
  }

  let refusals = 0;
  function refuse(form, refusal) {
    const field = refusal.dataset.field && form.querySelector(`[name="${CSS.escape(refusal.dataset.field)}"]:not([type=hidden])`);
    refusal.id = `refusal-${++refusals}`;
    if (field) {
      field.closest("details")?.setAttribute("open", "");
      (field.closest(".field") ?? field).after(refusal);
      fill(field, { "aria-invalid": "true", "aria-describedby": refusal.id }, []).focus();
    } else form.append(refusal);
    htmx.process(refusal);
    refusal.scrollIntoView({ block: "nearest" });
  }
  const plainly = (words) => el("div", { class: "refusal", role: "alert", "data-field": "" }, words);

  on("htmx:beforeSwap", ({ detail }) => {
    const form = formOf(detail.requestConfig.elt), { status, responseText } = detail.xhr;
    clear(form);
    if (status < 400) return;
    const worded = new DOMParser().parseFromString(responseText, "text/html").querySelector(".refusal[data-field]");
    refuse(form, worded ?? plainly(status < 500 ? responseText : "Something went wrong. The window in which Frontier was started says what."));
    if (status === 409) Live.refresh();
  });
  on("htmx:afterRequest", ({ target, detail }) => {
    if (!detail.successful || !target.matches("form[data-clears]")) return;
    target.reset();
    for (const row of target.querySelectorAll(".several > div + div")) if (!row.lastElementChild.defaultValue) row.remove();
  });
  on("htmx:sendError", ({ detail }) => {
    clear(formOf(detail.elt));
    refuse(formOf(detail.elt), plainly("Frontier is not answering. What you typed is kept here."));
  });

  // What asks before it acts comes in a sheet over the page.
  on("htmx:afterSwap", ({ target }) => target.id === "sheet" && !target.open && target.showModal());
  on("changed", () => $("sheet")?.close());
  on("click", ({ target }) => {
    if (target.matches("[data-close]")) $("sheet").close();
    if (target.matches("[data-dismiss]")) $("said").replaceChildren();
  });

  // There is always an empty row for one more.
  on("input", ({ target }) => {
    const row = target.closest(".several > div:last-of-type");
    if (!row || target !== row.lastElementChild || !target.value) return;
    const fresh = row.cloneNode(true);
    for (const input of fresh.children) {
      input.value = input.defaultValue = "";
      input.removeAttribute("aria-invalid");
    }
    row.after(fresh);
  });

  // "Kit, Mara" is two characters: what follows a comma goes to the empty row.
  on("input", ({ target }) => {
    if (target.name !== "characters" || !target.value.includes(",")) return;
    const [first, ...rest] = target.value.split(","), empty = target.closest(".several").lastElementChild.firstElementChild;
    target.value = first.trim();
    empty.value = rest.join().trimStart();
    empty.focus();
    empty.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // Where Enter would begin a campaign half named, or guess between buying and selling, it moves on.
  on("keydown", (key) => {
    if (key.key !== "Enter" || key.isComposing || !key.target.matches("[data-unhurried] input:not([type=file])")) return;
    key.preventDefault();
    const controls = [...key.target.form.querySelectorAll("input, select, button")];
    controls.slice(controls.indexOf(key.target) + 1).find((it) => it.checkVisibility() && (it.type !== "radio" || it.checked)).focus();
  });

  // A file is read as soon as it is dropped in, and again with each answer.
  on("change", ({ target }) => {
    if (!target.closest(".drops") || !target.matches("[type=file], select")) return;
    $("read").click();
  });
})();
