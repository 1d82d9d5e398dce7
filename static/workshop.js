// Counts that change in place, a card that follows its form, and a library that narrows as you type.
"use strict";

(() => {
  // One request at a time, so that every quick tap counts and the last reply is the newest.
  let queue = Promise.resolve();
  let waiting = 0;

  // Each tap has a key of its own, so one whose reply is lost can be sent again and counts once.
  async function deliver(action, body) {
    for (const seconds of [8, 15]) {
      try {
        return await post(action, body, seconds);
      } catch {
        say("The site has not answered. Trying again…");
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    }
    return post(action, body, 30);
  }

  async function post(action, body, seconds) {
    const reply = await fetch(action, { method: "POST", body, signal: AbortSignal.timeout(seconds * 1000) });
    return reply.text();
  }

  function send(form, extra) {
    const body = new URLSearchParams([...new FormData(form), ...extra]);
    body.set("key", crypto.getRandomValues(new Uint32Array(3)).join(""));
    const action = form.getAttribute("action");
    waiting += 1;
    queue = queue.then(async () => {
      try {
        const text = await deliver(action, body);
        const page = new DOMParser().parseFromString(text, "text/html");
        if (!page.querySelector("[data-fresh]")) throw new Error("Another page came back.");
        const refusal = page.querySelector(".messages .error");
        if (waiting === 1) refresh(page);
        if (refusal) say(refusal.textContent);
      } catch {
        say("That may not have been saved. Check your connection, and reload the page.");
      }
      waiting -= 1;
    });
  }

  function say(words) {
    const standing = document.getElementById("standing");
    if (!standing) return;
    standing.textContent = words;
    standing.parentElement.classList.remove("narrow-only");
  }

  function refresh(page) {
    const focused = document.activeElement;
    const label = focused.getAttribute("aria-label");
    const top = focused.getBoundingClientRect().top;
    for (const old of document.querySelectorAll("[data-fresh]")) {
      const fresh = page.getElementById(old.id);
      const hadFocus = old.contains(focused);
      if (hadFocus && focused.name === "count" && focused.value !== focused.form.elements.was.value) continue; // Still being typed.
      if (fresh) old.replaceChildren(...fresh.childNodes);
      if (fresh && hadFocus && label) old.querySelector(`[aria-label="${CSS.escape(label)}"]`)?.focus({ preventScroll: true });
    }
    // A fault that appears above must not move the button from under a thumb.
    if (label && document.activeElement.getAttribute("aria-label") === label) {
      scrollBy(0, document.activeElement.getBoundingClientRect().top - top);
    }
  }

  function count(form, step) {
    const { count: box, was } = form.elements;
    if (step) box.value = Math.max(0, Number(box.value) + (step === "more" ? 1 : -1));
    if (box.value === was.value) return;
    send(form, []);
    was.value = box.value;
  }

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-in-place]")) return;
    event.preventDefault();
    if (event.submitter?.value) event.submitter.focus({ preventScroll: true });
    count(event.target, event.submitter?.value);
  });

  document.addEventListener("change", ({ target: { form } }) => {
    if (form?.matches("[data-in-place]") && form.reportValidity()) count(form);
  });

  // Leaving at once would drop the taps that are still in the queue.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!waiting || !link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    queue.then(() => location.assign(link.href));
  });

  let typing;
  document.querySelector("[data-previews]")?.addEventListener("input", ({ currentTarget: form }) => {
    clearTimeout(typing);
    typing = setTimeout(() => send(form, [["preview", ""]]), 250);
  });

  document.querySelector("[data-narrows]")?.addEventListener("input", ({ target }) => {
    const words = target.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const group of document.querySelectorAll("[data-group]")) {
      for (const row of group.querySelectorAll("li")) {
        const text = [...row.querySelectorAll("[data-words]")].map((part) => part.textContent).join(" ").toLowerCase();
        row.hidden = !words.every((word) => text.includes(word));
      }
      group.hidden = !group.querySelector("li:not([hidden])");
      group.open = words.length > 0;
    }
    document.getElementById("no-match").hidden = Boolean(document.querySelector("[data-group]:not([hidden])"));
  });
})();
