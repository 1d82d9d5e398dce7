// A player's own randomness for the deal. Without this script they can type some instead.
"use strict";

(() => {
  const game = document.getElementById("game")?.dataset.url;
  const commitment = document.getElementById("commitment")?.textContent;

  document.addEventListener("submit", (event) => {
    const input = event.target.querySelector("[data-luck]");
    if (!input) return;
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    input.value = input.value.normalize("NFKC").trim().replace(/\s+/g, " ")
      || Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    // A turbo is confirmed from other pages than its own, so its field names the game.
    const seen = input.dataset.commitment ?? event.target.dataset.commitment ?? commitment;
    const memory = { luck: input.value, commitment: seen, by: account() };
    try {
      localStorage.setItem(`luck ${input.dataset.game ?? game}`, JSON.stringify(memory));
    } catch {
      // With no storage, the player still sees their luck on the Fair deal page.
    }
  });

  function account() {
    return document.querySelector(".menu-label")?.textContent;
  }

  // This browser's own memory is the one record that the server could not have rewritten.
  const note = document.getElementById("remembered");
  const shown = document.getElementById("own-luck")?.textContent;
  let sent = null;
  try {
    sent = JSON.parse(localStorage.getItem(`luck ${game}`));
  } catch {
    return;
  }
  if (!note || !sent || sent.by !== account() || !shown) return;
  const sameHash = !sent.commitment || sent.commitment === commitment;
  const same = sameHash && sent.luck === shown;
  note.classList.add(same ? "success" : "warning");
  note.textContent = same
    ? "This browser remembers sending that luck" + (sent.commitment ? ", and seeing that hash." : ".")
    : sameHash
      ? `This browser last sent other luck: ${sent.luck}. Did you change it on another device?`
      : `This browser saw another hash when you joined: ${sent.commitment}.`;
  note.hidden = false;
})();
