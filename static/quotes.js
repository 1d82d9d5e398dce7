// Quote, multi-quote and quote-a-selection. The server writes the markup, so that it is always sealed.
"use strict";

(() => {
  const form = document.getElementById("composer");
  if (!form) return;
  const box = form.elements.text;
  const posts = document.getElementById("posts");
  const rooms = `${document.getElementById("game").dataset.url}rooms/${posts.dataset.room}`;
  const insertButton = document.getElementById("insert-quotes");
  // Kept for the tab, so that quotes can be collected across pages.
  const storeKey = `quotes:${form.dataset.draft}`;
  const collected = new Set(JSON.parse(sessionStorage.getItem(storeKey) ?? "[]"));
  document.body.classList.add("quoting");

  async function fetchQuote(number, part = "") {
    const body = new URLSearchParams({ part, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
    const response = await fetch(`${rooms}/${number}/quote/`, { method: "POST", body });
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }

  async function insert(...quotes) {
    try {
      const texts = await Promise.all(quotes);
      box.value = [box.value.trimEnd(), ...texts].filter(Boolean).join("\n");
    } catch {
      document.getElementById("verdict").textContent = "That quote could not be fetched. Try again.";
      return false;
    }
    box.dispatchEvent(new Event("input"));
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
    return true;
  }

  function showCollected() {
    sessionStorage.setItem(storeKey, JSON.stringify([...collected]));
    for (const button of posts.querySelectorAll("[data-collect]")) {
      button.ariaPressed = collected.has(button.dataset.collect);
    }
    insertButton.hidden = !collected.size;
    insertButton.textContent = `Insert ${collected.size} quote${collected.size === 1 ? "" : "s"}`;
  }
  showCollected();

  async function insertCollected() {
    const numbers = [...collected].sort((a, b) => a - b);
    if (await insert(...numbers.map((number) => fetchQuote(number)))) collected.clear();
    showCollected();
  }
  insertButton.addEventListener("click", insertCollected);

  posts.addEventListener("click", (event) => {
    const { quote, collect } = event.target.dataset;
    if (quote) {
      event.preventDefault();
      collected.add(quote);
      insertCollected();
    } else if (collect) {
      if (!collected.delete(collect)) collected.add(collect);
      showCollected();
    }
  });

  const selectionButton = Object.assign(document.createElement("button"), {
    id: "quote-selection", className: "button primary", textContent: "Quote selection", hidden: true,
  });
  posts.after(selectionButton);
  let selected = null;

  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const [from, to] = [selection.anchorNode, selection.focusNode].map(
      (node) => (node?.closest ? node : node?.parentElement)?.closest("#posts > .post"),
    );
    const text = String(selection).trim();
    selected = text && from && from === to ? [from.id.slice(1), text] : null;
    selectionButton.hidden = !selected;
  });
  // Pressing a button would otherwise clear the selection before the click arrives.
  selectionButton.addEventListener("pointerdown", (event) => event.preventDefault());
  selectionButton.addEventListener("click", () => selected && insert(fetchQuote(...selected)));
})();
