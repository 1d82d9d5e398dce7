// Offers names after "@", "/vote" and "/nominate", as buttons that follow the box in tab order.
"use strict";

(() => {
  const box = document.getElementById("composer")?.elements.text;
  if (!box) return;
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  let names = JSON.parse(document.getElementById("names").textContent);
  const list = document.getElementById("suggestions");

  function suggest() {
    const caret = box.selectionStart;
    const before = box.value.slice(Math.max(0, caret - 50), caret);
    const typed = before.match(/(?:^|\s)(?:@|\/(?:vote|nominate) )([^@/\n]{0,32})$/i)?.[1];
    const fits = (name) => fold(name).startsWith(fold(typed)) && name !== typed;
    const found = typed === undefined ? [] : names.filter(fits).slice(0, 8);
    list.replaceChildren(...found.map((name) => {
      const button = Object.assign(document.createElement("button"), {
        type: "button", className: "button small", textContent: name,
      });
      button.addEventListener("click", () => {
        box.setRangeText(`${name} `, caret - typed.length, caret, "end");
        box.focus();
        box.dispatchEvent(new Event("input"));
      });
      return button;
    }));
    list.hidden = !found.length;
  }

  box.addEventListener("input", suggest);
  document.addEventListener("refreshed", (event) => { names = event.detail.names; });
  box.form.addEventListener("submit", () => { list.hidden = true; });
})();
