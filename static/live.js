// Keeps a game's page current. Pushes are only hints: after any doubt, it asks what it has missed.
"use strict";

(() => {
  const game = document.getElementById("game").dataset;
  const posts = document.getElementById("posts");
  let room = posts?.dataset.room ?? "";
  // Set only on a room's last page, which is the one that grows.
  let last = posts?.dataset.last ? Number(posts.dataset.last) : null;
  let tallyNumber = Number(game.number);
  let leaving = false;
  let lost = "";
  // With no part in the game, and so with the same page as every other onlooker.
  let onlooker = Boolean(posts && "onlooker" in posts.dataset);

  // Drawing

  function append({ number, html }) {
    if (last === null || number !== last + 1) return;
    const end = document.getElementById("end");
    const before = end.getBoundingClientRect().top;
    document.getElementById("no-posts")?.remove();
    posts.insertAdjacentHTML("beforeend", html);
    // A push is the same for everyone, so it comes with every reader's links.
    for (const link of posts.lastElementChild.querySelectorAll(":scope > footer [data-tool]")) {
      if (!posts.dataset.tools.split(" ").includes(link.dataset.tool)) link.remove();
    }
    posts.lastElementChild.querySelector(".post-menu .menu-items:not(:has(*))")?.parentNode.remove();
    last = number;
    // Someone who is writing, or following a chat, keeps the box where it was.
    const following = end.contains(document.activeElement) || !posts.classList.contains("public");
    if (following && before < innerHeight) {
      scrollBy(0, Math.max(0, end.getBoundingClientRect().top - before));
    }
    dispatchEvent(new Event("appended"));
  }

  function badgeOf(key) {
    return document.querySelector(`#tabs [data-room="${key}"] .unread`);
  }

  function countUnread(key) {
    const badge = badgeOf(key);
    if (!badge) return;
    badge.firstElementChild.textContent = Number(badge.firstElementChild.textContent) + 1;
    badge.hidden = false;
  }

  // Catching up

  let running = false;
  let again = false;
  let retrying;
  // Set while it asks only in case, which the server leaves until the players have their forms.
  let looking = null;

  function look() {
    if (!running) looking = new AbortController();
    catchUp();
  }

  // Something has changed, and that must not wait behind a look.
  function refresh() {
    if (!onlooker) looking?.abort();
    catchUp();
  }

  async function catchUp() {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again && !leaving) {
        again = false;
        await fetchChanges().catch((error) => {
          if (!again) throw error;
        });
        looking = null;
      }
    } catch {
      clearTimeout(retrying);
      retrying = setTimeout(refresh, 2000 + 2000 * Math.random());
    } finally {
      [running, looking] = [false, null];
    }
  }

  async function fetchChanges() {
    const query = new URLSearchParams({ room, tab: game.tab, next: game.here, after: last ?? "" });
    if (posts) {
      const shown = [...posts.querySelectorAll(":scope > .post")].map((post) => post.id.slice(1));
      const { revision, responded } = posts.dataset;
      // A page that grows may gain a post, and a reaction to it, while this is on its way.
      const known = { revision, responded, first: shown[0] ?? 1, last: last === null ? shown.at(-1) : 1e9 - 1 };
      for (const [name, value] of Object.entries(known)) query.set(name, value);
    }
    if (looking || onlooker) query.set("look", "yes");
    const opening = document.getElementById("opening");
    if (opening) query.set("opening", opening.dataset.revision);
    const asking = looking ?? new AbortController();
    setTimeout(() => asking.abort(), 30000);
    const response = await fetch(`${game.url}live/?${query}`, { signal: asking.signal });
    if (response.status === 404) return room && room !== "signup" ? loseRoom() : goTo("/");
    if (!response.ok) throw new Error(response.statusText);
    const page = await response.json();
    if (game.status === "signup" && page.status !== "signup") {
      return goTo(room || !game.tab ? game.url : game.here);
    }
    // A redeal deletes the private rooms, whose old posts must not stay on the screen.
    if (page.redealt !== Number(game.redealt) && room && room !== "thread") return goTo(game.url);
    // Whoever loses a seat keeps their page, and so what they were writing.
    const newStanding = page.standing !== game.standing && (page.standing || /^viewing/.test(game.standing));
    const roomIsBack = lost && page.regions.tabs.includes(`data-room="${lost}"`);
    if (posts && (newStanding || roomIsBack)) return goTo(location.href);
    onlooker = page.onlooker;
    page.posts.forEach(append);
    for (const { number, html } of page.rewritten) {
      const shown = document.getElementById(`p${number}`);
      if (shown) shown.outerHTML = html;
    }
    if (posts) posts.dataset.revision = page.revision;
    // A vote was pushed while this answer was on its way, so the answer is already old.
    if (page.more || page.number < tallyNumber) again = true;
    if (page.number < tallyNumber) return;
    tallyNumber = page.number;
    for (const [id, html] of Object.entries(page.regions)) redraw(id, html);
    if (opening) opening.dataset.revision = page.opening;
    document.body.dataset.mood = page.mood;
    for (const input of document.querySelectorAll("[data-follows-phase] [name=phase]")) {
      input.value = page.phase ?? "";
    }
    document.dispatchEvent(new CustomEvent("servertime", { detail: Date.parse(page.now) }));
    document.dispatchEvent(new CustomEvent("refreshed", { detail: page }));
  }

  // The page stays, so that its reader sees why, and keeps what they were writing.
  function loseRoom() {
    [lost, room, last, again] = [room, "", null, true];
    posts.replaceChildren();
    document.getElementById("lost").hidden = false;
    document.getElementById("lock").innerHTML = '<p class="locked" hidden></p>';
  }

  // A button's answer is on its way, and the push that it caused must not overtake it.
  let answerDue = 0;
  addEventListener("submit", (event) => {
    if (!event.defaultPrevented) answerDue = Date.now() + 15000;
  });

  function goTo(url) {
    if ("sending" in document.body.dataset) return setTimeout(refresh, 2000);
    if (Date.now() < answerDue) return setTimeout(refresh, answerDue - Date.now());
    leaving = true;
    if (url === location.href) location.reload();
    else location.replace(url);
  }

  // The socket

  let heard = false;

  function receive(frame) {
    if (frame.type === "news") return document.dispatchEvent(new Event("news"));
    heard = true;
    if (frame.type === "tally") {
      if (frame.number < tallyNumber) return;
      tallyNumber = frame.number;
      for (const [id, html] of Object.entries(frame.regions)) redraw(id, html);
      document.getElementById("status").shape = null;
      document.dispatchEvent(new Event("tallied"));
    } else if (frame.onlookers && onlooker) {
      if (frame.onlookers.number < tallyNumber) return;
      tallyNumber = frame.onlookers.number;
      for (const [id, html] of Object.entries(frame.onlookers.regions)) redraw(id, html);
      document.body.dataset.mood = frame.onlookers.mood;
    } else if (frame.type === "allowance") {
      const shown = document.getElementById("allowance");
      if (!shown) return;
      shown.outerHTML = frame.html;
      document.getElementById("lock").shape = null;
      document.getElementById("lock").dispatchEvent(new Event("redrawn", { bubbles: true }));
    } else if (frame.type === "responses") {
      if (frame.room === room) document.dispatchEvent(new CustomEvent("responded", { detail: frame.posts }));
    } else if (frame.type !== "post") {
      refresh();
    } else if (frame.room === room) {
      if (last !== null && frame.number > last + 1) refresh();
      else append(frame);
    } else if (frame.room === "thread" || frame.room === "signup") {
      countUnread(frame.room);
      // The dashboard counts posts and votes.
      if (document.getElementById("host_tasks")) refresh();
    } else if (posts && !running && !frame.room.startsWith("host-") && badgeOf(frame.room)) {
      // Or each line of a mash's mafia chat would have 25 pages drawn again.
      countUnread(frame.room);
    } else {
      refresh();
    }
  }

  let failures = 0;

  function connect() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${game.url}socket/`);
    socket.onopen = () => {
      if (failures) document.dispatchEvent(new Event("news"));
      (failures ? refresh : look)();
      failures = 0;
      document.body.dataset.live = "";
      document.getElementById("offline").hidden = true;
    };
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = () => {
      failures += 1;
      delete document.body.dataset.live;
      document.getElementById("offline").hidden = failures < 3;
      // With jitter, so that a restart is not met by every reader at once.
      setTimeout(connect, Math.min(500 * 2 ** failures, 5000) * (0.5 + Math.random()));
    };
  }

  connect();
  document.addEventListener("stale", refresh);
  // A post of one's own comes by the socket like any other, unless that has silently stopped.
  document.addEventListener("posted", ({ detail: { url } }) => {
    const check = () => document.getElementById(url.split("#")[1]) || refresh();
    if ("live" in document.body.dataset) setTimeout(check, 1000);
    else refresh();
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) refresh();
  });
  // A socket can stay open while the pushes behind it have stopped. While they are coming, it looks
  // only every five minutes, for the rare one that was lost.
  let minutes = 0;
  setInterval(() => {
    minutes += 1;
    if (!document.hidden && (!heard || minutes % 5 === 0)) look();
    heard = false;
  }, 60000);

  document.querySelector(".status-bar").addEventListener("click", (event) => {
    if (!event.target.matches("a.todo")) return;
    event.preventDefault();
    (document.querySelector("#move select") ?? document.getElementById("move")).focus();
  });

  // A button's page opens where its reader was, so its answer floats there.
  document.querySelector(".messages")?.classList.add("toasts");
  document.addEventListener("click", (event) => {
    if (!event.target.closest("a")) event.target.closest(".toasts")?.remove();
  });
})();
