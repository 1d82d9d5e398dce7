// Sheets that open over the page. `popover` would need Safari 17 or Firefox 125.
//
//   <a href="#votes" data-opens="votes">Votes</a>
//   <section id="votes" data-sheet tabindex="-1"><a href="#closed" data-closes>Close</a></section>
//   <a class="sheet-backdrop" href="#closed" data-closes tabindex="-1" aria-hidden="true"></a>
//
// Without JavaScript the links do it by `:target`. This spares the history, and minds focus and Escape.
"use strict";

(() => {
  function close() {
    for (const sheet of document.querySelectorAll("[data-sheet]:is(.open, :target)")) {
      sheet.classList.remove("open");
      // It was opened before this script had loaded.
      if (sheet.matches(":target")) location.replace("#closed");
      document.querySelector(`[data-opens="${sheet.id}"]`)?.focus({ preventScroll: true });
      sheet.dispatchEvent(new Event("sheet-closed", { bubbles: true }));
    }
  }

  document.addEventListener("click", (event) => {
    const control = event.target.closest("[data-opens], [data-closes]");
    if (!control) return;
    event.preventDefault();
    close();
    const sheet = control.dataset.opens && document.getElementById(control.dataset.opens);
    if (!sheet) return;
    sheet.classList.add("open");
    sheet.focus({ preventScroll: true });
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
  });
})();
