// Shows what the chosen setup holds, for the number of players that is typed.
"use strict";

(() => {
  const setups = document.getElementById("setups");
  const preview = document.getElementById("setup-preview");
  const { setup, players } = setups.form.elements;
  const asked = () => String(new URLSearchParams({ setup: setup.value, players: players.value }));

  async function show() {
    const query = asked();
    const reply = setup.value && await fetch(`${setups.dataset.url}?${query}`).catch(() => null);
    const html = reply && reply.ok ? await reply.text() : "";
    if (query === asked()) preview.innerHTML = html;
  }

  let typing;
  players.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(show, 300);
  });
  setups.addEventListener("change", show);
  // A game that exists may have changed its roles since, so only a new choice is shown.
  if ("new" in setups.form.dataset) show();
})();
