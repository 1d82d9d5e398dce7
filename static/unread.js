// Keeps the inbox's count current, in the header and in the tab's title.
"use strict";

(() => {
  const link = document.querySelector(".inbox-link");
  if (!link) return;
  const title = document.title;
  const MINUTE_MS = 60_000;

  function show(count) {
    const figure = count > 99 ? "99+" : String(count);
    document.title = count ? `(${figure}) ${title}` : title;
    link.querySelector(".unread")?.remove();
    if (!count) return;
    const span = (className, textContent) => Object.assign(document.createElement("span"), { className, textContent });
    link.appendChild(span("unread", figure)).append(span("visually-hidden", " unread"));
  }

  let asked = 0;
  let askedAt = Date.now();

  async function ask() {
    const turn = ++asked;
    askedAt = Date.now();
    try {
      const { unread } = await (await fetch(link.dataset.countUrl)).json();
      if (turn === asked) show(unread);
    } catch {
      askedAt = 0; // The next minute tries again.
    }
  }

  show(Number(link.dataset.count));
  document.addEventListener("news", ask);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  // A game's socket says when there is news, so its page seldom needs to ask.
  setInterval(() => {
    if (!("live" in document.body.dataset) || Date.now() - askedAt > 5 * MINUTE_MS) ask();
  }, MINUTE_MS);
})();
