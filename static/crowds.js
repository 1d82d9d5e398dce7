// At a large table: a search of the seats beside the page, and a box that narrows each long list of players.
"use strict";

(() => {
  const box = document.getElementById("seat-search");
  const found = document.getElementById("seats-found");
  let asked = 0;
  let waiting;

  async function search() {
    waiting = null;
    const mine = ++asked;
    if (!box.value.trim()) return found.replaceChildren();
    const query = new URLSearchParams({ q: box.value, beside: "" });
    const response = await fetch(`${box.form.action}?${query}`).catch(() => null);
    const html = response?.ok ? await response.text() : '<p class="muted">The search got no answer. Press Find.</p>';
    if (mine === asked) found.innerHTML = html;
  }

  box?.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(search, 250);
  });
  // What is found holds votes, which can move several times a second.
  for (const change of ["tallied", "refreshed"]) {
    document.addEventListener(change, () => {
      if (box?.value) waiting ??= setTimeout(search, 3000);
    });
  }

  const LONG = 21;
  const PICKERS = ["choice", "target", "seat", "to"].map((name) => `select[name="${name}"][id]`).join();
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  // By list, so that what was typed outlives a redraw.
  const narrowers = new Map();

  // Options are taken out, since an iPhone shows hidden ones.
  function narrow(select, typed) {
    const chosen = select.value;
    const [blank, ...players] = select.everyOption;
    const fitting = players.filter((option) => plain(option.text).includes(plain(typed)));
    const count = new Option(fitting.length ? `Choose among ${fitting.length}` : "Nobody fits", "");
    select.replaceChildren(plain(typed) ? count : blank, ...fitting);
    select.value = fitting.some((option) => option.value === chosen) ? chosen : "";
    return fitting;
  }

  function narrowerFor(id) {
    const input = Object.assign(document.createElement("input"), {
      type: "search", className: "narrower", placeholder: "Type to narrow the list", autocomplete: "off",
    });
    input.setAttribute("aria-label", "Narrow the list of players");
    // Only typing picks a player. If a redraw did, a death could leave the wrong one picked.
    input.addEventListener("input", () => {
      const select = document.getElementById(id);
      const fitting = narrow(select, input.value);
      if (fitting.length === 1) select.value = fitting[0].value;
      select.dispatchEvent(new Event("input", { bubbles: true }));
    });
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      document.getElementById(id).focus();
    });
    return input;
  }

  let inUse;
  for (const kind of ["focusin", "pointerdown"]) document.addEventListener(kind, ({ target }) => (inUse = target));

  function addNarrowers() {
    for (const select of document.querySelectorAll(PICKERS)) {
      if (select.everyOption || select.length <= LONG || select.options[0].value) continue;
      if (select.querySelector("optgroup")) continue;
      select.everyOption = [...select.options];
      if (!narrowers.has(select.id)) narrowers.set(select.id, narrowerFor(select.id));
      const input = narrowers.get(select.id);
      select.before(input);
      if (input.value) narrow(select, input.value);
      if (input === inUse) input.focus({ preventScroll: true });
    }
  }

  addNarrowers();
  document.addEventListener("redrawn", addNarrowers);
})();
