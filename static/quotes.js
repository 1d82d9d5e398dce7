// Quote, multi-quote and quote-a-selection. The server writes the markup, so that it is always sealed.
"use strict";

(() => {
  const game = document.getElementById("game").dataset.url;
  const posts = document.querySelector(".posts");
  const ownRoom = posts?.dataset.tools?.includes("quote") && posts.dataset.room;
  const room = ownRoom || posts?.querySelector("[data-collect]")?.dataset.room;
  if (!room) return;
  // An isolation or a search has no box, but quotes can be collected there for the room's own page.
  const form = document.getElementById("composer");
  const box = form?.elements.text;
  const rooms = `${game}rooms/${room}`;
  // Kept for the tab, so that quotes can be collected across pages.
  const storeKey = `quotes:${rooms}`;
  const collected = new Set(JSON.parse(sessionStorage.getItem(storeKey) ?? "[]"));
  document.body.classList.add("quoting");

  const tray = Object.assign(document.createElement("div"), { className: "quote-tray cluster" });
  posts.after(tray);
  const trayButton = (textContent) => tray.appendChild(Object.assign(
    document.createElement("button"), { className: "button primary", textContent, hidden: true },
  ));
  const insertButton = trayButton("");
  const selectionButton = trayButton("Quote selection");

  async function fetchQuote(number, part = "") {
    const body = new URLSearchParams({ part, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
    const reply = await sending.ask(`${rooms}/${number}/quote/`, body, { patience: 15_000 });
    if (reply.fault) throw new Error(reply.fault);
    return reply.text;
  }

  let fetching = false;

  // The box is far below the reader, so they are told where they are. A second tap is none.
  async function insert(numbers, part) {
    if (fetching) return false;
    fetching = true;
    const slow = setTimeout(() => sending.say("Fetching the quote…"), 500);
    try {
      const texts = await Promise.all(numbers.map((number) => fetchQuote(number, part)));
      sending.say("");
      box.value = [box.value.trimEnd(), ...texts].filter(Boolean).join("\n");
    } catch {
      sending.say("That quote could not be fetched. Try again.", "error");
      return false;
    } finally {
      clearTimeout(slow);
      fetching = false;
    }
    box.dispatchEvent(new Event("input"));
    document.dispatchEvent(new Event("quoting"));
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
    return true;
  }

  function showCollected() {
    sessionStorage.setItem(storeKey, JSON.stringify([...collected]));
    for (const button of posts.querySelectorAll("[data-collect]")) {
      button.setAttribute("aria-pressed", collected.has(button.dataset.collect));
    }
    insertButton.hidden = !collected.size;
    insertButton.textContent = `Insert ${collected.size} quote${collected.size === 1 ? "" : "s"}`;
  }
  showCollected();

  async function insertCollected() {
    if (!form) {
      showCollected();
      return location.assign(`${rooms}/#insert`);
    }
    if (!collected.size) return;
    const numbers = [...collected].sort((a, b) => a - b);
    if (await insert(numbers)) numbers.forEach((number) => collected.delete(number));
    showCollected();
  }
  insertButton.addEventListener("click", insertCollected);

  // Once the other scripts have put the draft back in the box.
  if (form && location.hash === "#insert") {
    addEventListener("load", insertCollected);
    history.replaceState(null, "", "#end");
  }

  posts.addEventListener("click", (event) => {
    const { quote, collect } = event.target.closest("[data-quote], [data-collect]")?.dataset ?? {};
    if (quote) {
      event.preventDefault();
      collected.add(quote);
      insertCollected();
    } else if (collect) {
      if (!collected.delete(collect)) collected.add(collect);
      showCollected();
    }
  });

  let selected = null;

  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const [from, to] = [selection.anchorNode, selection.focusNode].map(
      (node) => (node?.closest ? node : node?.parentElement)?.closest("#posts > .post"),
    );
    const text = String(selection).trim();
    // A selection is plain text, so one across a spoiler would be quoted in the clear.
    const spoils = [...from?.querySelectorAll(".spoiler") ?? []].some((s) => selection.containsNode(s, true));
    selected = text && from && from === to && !spoils ? [from.id.slice(1), text] : null;
    selectionButton.hidden = !selected;
  });
  // Pressing a button would otherwise clear the selection before the click arrives.
  selectionButton.addEventListener("pointerdown", (event) => event.preventDefault());
  selectionButton.addEventListener("click", () => selected && insert([selected[0]], selected[1]));
})();
