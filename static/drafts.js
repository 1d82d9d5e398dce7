// Keeps what is typed in any form with a text box, until the site has taken it.
//
// `data-draft="name"` tells apart forms that share an address, and opts in one with no text box.
// `data-no-draft` opts out. These drafts last as long as their tab, and are shown only to their writer.
"use strict";

// Storage can be full or forbidden. What was typed is then still in its box.
function storeIn(storage) {
  const quietly = (work) => (...args) => {
    try {
      return work(window[storage], ...args);
    } catch {
      return null;
    }
  };
  return {
    get: quietly((store, name) => JSON.parse(store.getItem(name))),
    set: quietly((store, name, value) => store.setItem(name, JSON.stringify(value))),
    remove: quietly((store, name) => store.removeItem(name)),
    names: (start) => quietly((store) => Object.keys(store).filter((name) => name.startsWith(start)))() ?? [],
  };
}

(() => {
  const tab = storeIn("sessionStorage");
  const user = document.documentElement.dataset.user ?? "";
  const mine = `draft:${user}:`;
  // The form that this tab sent last. Only the page that follows can tell how it fared.
  const SENT = "last-sent";
  const everyTab = storeIn("localStorage");
  const [LOGGING_OUT, LOGOUT] = ["logging-out", "last-logout"];
  const isBox = (field) => field.type === "textarea";
  const token = (form, name) => form.querySelector(`input[type=hidden][name=${name}]`);

  function nameOf(form) {
    if (!form?.matches("[method=post]:not([data-no-draft])")) return null;
    const boxes = [...fields.of(form).values()].filter(isBox).map((box) => box.name);
    if (!boxes.length && !("draft" in form.dataset)) return null;
    const { pathname, search } = new URL(form.getAttribute("action") ?? "", location.href);
    return `${mine}${pathname} ${form.dataset.draft || `${search} ${boxes[0]}`}`;
  }

  function keep(form, sent = false) {
    const name = nameOf(form);
    if (!name) return;
    const before = tab.get(name);
    const typed = {};
    for (const [place, field] of fields.of(form)) {
      const [value, old] = [fields.read(field), before?.typed[place]];
      // A refused form comes back with the draft in it, which is not what is saved.
      const over = old && form.refused ? old.over : fields.drawn(field);
      if (!fields.same(value, over)) typed[place] = { value, over };
    }
    if (!Object.keys(typed).length) return tab.remove(name);
    const [key, phase] = [token(form, "key")?.value, token(form, "phase")?.value];
    const asSent = sent ? typed : before?.asSent;
    tab.set(name, { typed, asSent, key, phase, sent: sent || (before?.sent && before.key === key) });
  }

  function restore(form) {
    const name = nameOf(form);
    if (!name || form.restored) return;
    form.restored = true;
    const all = fields.of(form);
    // After Back, the browser would put back words that have been sent.
    for (const box of [...all.values()].filter(isBox)) box.autocomplete = "off";
    const draft = tab.get(name);
    if (!draft || [...all.values()].some(fields.isTouched)) return;
    const samePhase = draft.phase === token(form, "phase")?.value;
    const missing = Object.entries(draft.typed)
      .map(([place, entry]) => ({ field: all.get(place), ...entry }))
      .filter(({ field, value }) => field && !fields.same(value, fields.read(field)))
      .filter(({ field }) => samePhase || !field.options); // Last night's target is not tonight's.
    if (!missing.length) return form.refused ? keep(form) : tab.remove(name);
    if (form.refused) return;

    const putBack = () => {
      // With its own key, so that the site knows it if it did arrive.
      if (draft.sent && draft.key && token(form, "key")) token(form, "key").value = draft.key;
      for (const { field, value } of missing) fields.fill(field, value);
      for (const { field } of missing) field.dispatchEvent(new Event("change", { bubbles: true }));
    };
    const boxes = missing.filter(({ field }) => isBox(field));
    if (boxes.some(({ field, over }) => over !== fields.drawn(field))) {
      const words = "You have an unsent draft, which began from another text than this.";
      return tell(boxes[0].field, words, { "Bring it back": putBack, "Discard it": () => tab.remove(name) });
    }
    putBack();
    if (!boxes.length) return;
    const words = draft.sent ? "This is what you sent last. It may not have gone through." : "Your unsent draft is back.";
    tell(boxes[0].field, words, { "Discard it": () => discard(form) });
  }

  function discard(form) {
    for (const field of fields.of(form).values()) {
      fields.fill(field, fields.drawn(field));
      delete field.dataset.touched;
    }
    tab.remove(nameOf(form));
  }

  function tell(box, words, buttons) {
    const notice = Object.assign(document.createElement("p"), { className: "notice info cluster draft-note" });
    notice.setAttribute("role", "status");
    notice.append(words);
    for (const [textContent, act] of Object.entries(buttons)) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent });
      button.className = "button small";
      button.addEventListener("click", () => {
        act();
        notice.remove();
        box.focus();
      });
      notice.append(button);
    }
    box.before(notice);
    box.closest("details")?.setAttribute("open", "");
  }

  // A form that is taken leads on to another page. One that is refused, or asked about, comes back.
  function settleLastSent() {
    const sent = tab.get(SENT);
    tab.remove(SENT);
    if (!sent || sent.user !== user) return;
    const [visit] = performance.getEntriesByType("navigation");
    const theirs = tab.names(mine).filter((name) => name === sent.name || (sent.key && tab.get(name)?.key === sent.key));
    if (sent.answered || (visit?.redirectCount && document.referrer.startsWith(location.origin))) {
      const asked = [...document.forms].some((form) => sent.key && token(form, "key")?.value === sent.key);
      if (asked || document.querySelector(".messages .error")) return;
      // What was typed while it was on its way has not been taken.
      for (const name of theirs) if (fields.same(tab.get(name).typed, tab.get(name).asSent)) tab.remove(name);
    } else if ("handedBack" in document.documentElement.dataset) {
      for (const form of document.forms) form.refused = theirs.includes(nameOf(form));
    }
  }

  // The next person at this browser may be playing too.
  function forgetDrafts(keeping) {
    for (const name of tab.names("draft:")) if (!keeping || !name.startsWith(keeping)) tab.remove(name);
    // These hold no words, but they name the rooms that were open.
    if (!keeping) for (const name of [...tab.names("own-draft:"), ...tab.names("quotes:")]) tab.remove(name);
  }

  // A logout holds for every tab, even one that is put away at the time and loaded again later.
  function heedLogout() {
    if (tab.get(LOGGING_OUT) && !user) {
      everyTab.set(LOGOUT, Date.now());
      for (const name of everyTab.names("voted:")) everyTab.remove(name);
    }
    tab.remove(LOGGING_OUT);
    if (tab.get(LOGOUT) !== everyTab.get(LOGOUT)) forgetDrafts();
    tab.set(LOGOUT, everyTab.get(LOGOUT));
  }

  addEventListener("storage", ({ key }) => {
    if (key !== LOGOUT || !user) return;
    // At once, since the next page may be slow to come.
    document.documentElement.hidden = true;
    forgetDrafts();
    location.replace("/");
  });
  for (const type of ["input", "change"]) document.addEventListener(type, ({ target }) => keep(target.form));
  addEventListener("submit", ({ target: form }) => {
    if (form.matches("[action$='/logout/']") || location.pathname.endsWith("/logout/")) {
      tab.set(LOGGING_OUT, true);
      return forgetDrafts();
    }
    if (form.matches("[data-no-draft]")) return;
    keep(form, true);
    tab.set(SENT, { user, name: nameOf(form), key: token(form, "key")?.value });
  });
  document.addEventListener("answered", ({ detail: { form, key } }) => {
    tab.set(SENT, { user, name: nameOf(form), key, answered: true });
  });
  document.addEventListener("click", ({ target }) => target.closest("a[href]") && tab.remove(SENT));
  document.addEventListener("redrawn", ({ target }) => target.querySelectorAll("form").forEach(restore));
  document.addEventListener("DOMContentLoaded", () => {
    if (user) forgetDrafts(mine);
    settleLastSent();
    [...document.forms].forEach(restore);
  });
  heedLogout();
})();
