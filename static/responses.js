// The reactions and replies under the posts of a room. A push is the same for everyone, so the page
// marks its reader's own reactions, and turns the buttons on while they may react.
"use strict";

(() => {
  const posts = document.getElementById("posts");
  const form = document.getElementById("reacting");

  function markOwn() {
    for (const chip of posts.querySelectorAll(".reaction")) {
      const mine = JSON.parse(chip.dataset.by).includes(posts.dataset.me);
      chip.name = mine ? "remove" : "add";
      chip.setAttribute("aria-pressed", mine);
      chip.disabled = !("reacts" in posts.dataset);
    }
  }

  function draw({ number, version, html }) {
    const shown = document.querySelector(`#p${number} > footer > .responses`);
    // A push and the answer to a question can overtake each other.
    if (!shown || version <= Number(shown.dataset.version ?? 0)) return;
    const focused = shown.querySelector(".reaction:focus")?.value;
    const wasOpen = shown.querySelector("details[open]");
    shown.dataset.version = version;
    shown.innerHTML = html;
    markOwn();
    if (wasOpen) shown.querySelector("details")?.setAttribute("open", "");
    if (focused) {
      (shown.querySelector(`[value="${focused}"]`) ?? shown.parentNode.querySelector(".post-menu summary"))
        ?.focus({ preventScroll: true });
    }
  }

  // Safari lets the page jump when something above the screen grows.
  function drawAll(changed) {
    if (!changed.length) return;
    const box = document.getElementById("end");
    const held = box.contains(document.activeElement) ? box : [...posts.children].find(isOnScreen);
    const before = held?.getBoundingClientRect().top;
    changed.forEach(draw);
    if (held) scrollBy(0, held.getBoundingClientRect().top - before);
  }

  document.addEventListener("responded", ({ detail }) => drawAll(detail));
  document.addEventListener("refreshed", ({ detail: page }) => {
    posts.toggleAttribute("data-reacts", page.reacts);
    posts.dataset.responded = page.responded;
    drawAll(page.responses);
    markOwn();
  });

  // The last tap on each reaction. The next waits for it, so the last one made stands.
  const taps = new Map();
  const SECOND_TAP_MS = 700;

  async function send(body, earlier) {
    await earlier;
    const reply = await sending.deliver(form.action, body, {
      signal: new AbortController().signal,
      onRetry: (fault) => sending.say(`${fault} Trying your reaction again…`, "warning"),
    });
    sending.say(reply.fault ?? JSON.parse(reply.text).refusal, "error");
    document.dispatchEvent(new Event("stale"));
  }

  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter;
    const last = taps.get(button.value);
    // By the second half of a double tap, the button may already mean the opposite.
    if (last && Date.now() - last.at < SECOND_TAP_MS) return;
    const body = sending.bodyOf(form, button);
    body.set("key", sending.newKey());
    const place = button.closest("footer");
    place.setAttribute("aria-busy", "true");
    const sent = send(body, last?.sent).catch(() => sending.say("That reaction may not be in.", "error"));
    sent.then(() => place.removeAttribute("aria-busy"));
    taps.set(button.value, { at: Date.now(), sent });
  });
})();
