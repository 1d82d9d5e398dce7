// Swaps a part of the page, keeping what its reader has typed, picked, opened or focused.
"use strict";

const redraw = (() => {
  const TOKENS = ["csrfmiddlewaretoken", "key", "phase", "next"];

  // Forms are told apart by where they go and by what they carry unseen, such as an ability.
  function fieldsIn(part) {
    const found = new Map();
    for (const form of part.querySelectorAll("form")) {
      const carried = [...form.querySelectorAll("[type=hidden]")].filter(({ name }) => !TOKENS.includes(name));
      const which = [form.getAttribute("action"), ...carried.map(({ value }) => value)].join(" ");
      for (const [name, field] of fields.of(form)) {
        let place = `${which} ${name}`;
        while (found.has(place)) place += "+";
        found.set(place, field);
      }
    }
    return found;
  }

  function ancestors(node, top) {
    return node === top ? [] : [node, ...ancestors(node.parentNode, top)];
  }

  // The box in use never leaves the page, or it would lose its caret, its undo and a phone's keyboard.
  function swapAround(kept, twins) {
    kept.forEach((node, depth) => {
      const twin = twins[depth];
      const siblings = [...twin.parentNode.childNodes];
      for (const other of [...node.parentNode.childNodes]) if (other !== node) other.remove();
      node.before(...siblings.slice(0, siblings.indexOf(twin)));
      node.after(...siblings.slice(siblings.indexOf(twin) + 1));
      if (depth) node.className = twin.className;
    });
    const [box, typed] = [kept[0], kept[0].value];
    if (box.defaultValue === twins[0].defaultValue) return;
    box.defaultValue = twins[0].defaultValue;
    if ("touched" in box.dataset && box.value !== typed) box.value = typed;
  }

  return (id, html) => {
    const region = document.getElementById(id);
    const shape = html.replace(/name="(key|csrfmiddlewaretoken)" value="\w+"/g, "");
    if (!region || region.shape === shape) return;
    const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
    const focused = region.contains(document.activeElement) ? document.activeElement : null;
    const opened = [...region.querySelectorAll("details[open][id]")].map((details) => details.id);
    const twins = fieldsIn(fresh);
    let focusedTwin;
    for (const [place, field] of fieldsIn(region)) {
      const twin = twins.get(place);
      if (twin && fields.isTouched(field)) fields.fill(twin, fields.read(field));
      if (field === focused) focusedTwin = twin;
    }
    const writing = focusedTwin && typeof focused.selectionStart === "number";
    const paths = writing ? [ancestors(focused, region), ancestors(focusedTwin, fresh)] : null;
    if (paths && fields.same(...paths.map((path) => path.map((node) => node.tagName)))) swapAround(...paths);
    else region.replaceChildren(...fresh.childNodes);
    region.shape = shape;
    for (const detailsId of opened) document.getElementById(detailsId)?.setAttribute("open", "");
    if (focused && !focused.isConnected) {
      (focusedTwin ?? document.getElementById(focused.id))?.focus({ preventScroll: true });
    }
    region.dispatchEvent(new Event("redrawn", { bubbles: true }));
  };
})();
