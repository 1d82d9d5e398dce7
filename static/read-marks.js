// Notes which posts have been on screen, and tells the server at most once a minute, and on leaving.
"use strict";

(() => {
  const posts = document.getElementById("posts");
  const room = posts?.dataset;
  if (!room?.cookie) return;
  const FIRST_REPORT = 3000;
  const BETWEEN_REPORTS = 60000;

  // Runs of post numbers, written as games/play/thread/seen.py reads them: 1-40_97-100

  function numbersIn(text) {
    const numbers = new Set();
    for (const [, first, last] of text.matchAll(/(\d+)-(\d+)/g)) {
      for (let number = Number(first); number <= Number(last); number += 1) numbers.add(number);
    }
    return numbers;
  }

  function asRuns(numbers) {
    const runs = [];
    for (const number of [...numbers].sort((a, b) => a - b)) {
      if (runs.at(-1)?.[1] === number - 1) runs.at(-1)[1] = number;
      else runs.push([number, number]);
    }
    return runs.map((run) => run.join("-")).join("_");
  }

  // Looking

  const read = numbersIn(room.read);
  // What this page has added, and what the page before it may not have got through.
  const news = numbersIn(room.unsent);
  const begun = new Set();
  // Quote jumps to the box, past the end of a post that had only begun to show.
  document.addEventListener("quoting", () => begun.clear());
  // After "Mark unread" the post is still on screen, and must not count at once.
  let held = new URLSearchParams(location.search).has("keep-unread");

  const backdrop = document.querySelector("#table + .sheet-backdrop");

  function look() {
    if (held || document.hidden || backdrop.getClientRects().length) return;
    const before = news.size;
    let last = Number(room.total);
    let below = 0;
    for (const post of posts.querySelectorAll(":scope > .post")) {
      const number = Number(post.id.slice(1));
      last = Math.max(last, number);
      if (read.has(number)) continue;
      // A long post is read once its end has come up too.
      const words = post.querySelector(".prose");
      if (isOnScreen(words)) begun.add(number);
      if (words.getBoundingClientRect().bottom > innerHeight + 1) below += 1;
      else if (begun.has(number)) [read, news].forEach((numbers) => numbers.add(number));
    }
    if (news.size > before) reportSoon();
    document.getElementById("unread-count").textContent = last - read.size;
    document.getElementById("catch-up").hidden = last - read.size <= below;
  }

  // Reporting

  let timer = null;
  let sentAt = 0;

  function reportSoon() {
    // Meanwhile a cookie tells the reader's next page. One that names a private room goes soon.
    const seconds = posts.classList.contains("public") ? 86400 : 120;
    document.cookie = `${room.cookie}=${room.edition}:${asRuns(news)}; path=/; max-age=${seconds}; samesite=lax`;
    timer ??= setTimeout(report, Math.max(FIRST_REPORT, sentAt + BETWEEN_REPORTS - Date.now()));
  }

  async function report({ leaving = false } = {}) {
    if (timer === null) return;
    clearTimeout(timer);
    [timer, sentAt] = [null, Date.now()];
    const last = [...news].reduce((a, b) => Math.max(a, b));
    const url = `${document.getElementById("game").dataset.url}rooms/${room.room}/${last}/read/`;
    const csrfmiddlewaretoken = document.getElementById("post-tools").elements.csrfmiddlewaretoken.value;
    const body = new URLSearchParams({ posts: asRuns(news), edition: room.edition, csrfmiddlewaretoken });
    if (leaving && navigator.sendBeacon(url, body)) return;
    const response = await fetch(url, { method: "POST", body, keepalive: true }).catch(() => null);
    if (!response || response.status === 429 || response.status >= 500) reportSoon();
  }

  posts.addEventListener("click", (event) => {
    if (!event.target.closest("[data-unread]")) return;
    const address = new URL(location);
    address.searchParams.set("keep-unread", "");
    history.replaceState(history.state, "", address);
    held = true;
  });

  for (const change of ["scroll", "resize", "sheet-closed", "appended"]) addEventListener(change, look);
  document.addEventListener("visibilitychange", () => (document.hidden ? report({ leaving: true }) : look()));
  addEventListener("pagehide", () => report({ leaving: true }));
  if (news.size) reportSoon();
  look();
})();
