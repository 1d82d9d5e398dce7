// Reads and refills a form's fields, and says when a text is too long instead of cutting it.
"use strict";

const fields = (() => {
  const NOT_KEPT = ["hidden", "password", "file", "submit", "button"];
  const isTicked = (field) => ["checkbox", "radio"].includes(field.type);

  // Each field that a person fills in, by a name that it keeps when the form is drawn again.
  function of(form) {
    const found = new Map();
    for (const field of form.querySelectorAll("input[name], select[name], textarea[name]")) {
      if (NOT_KEPT.includes(field.type) || field.readOnly) continue;
      let name = isTicked(field) ? `${field.name}=${field.value}` : field.name;
      while (found.has(name)) name += "+";
      found.set(name, field);
    }
    return found;
  }

  function read(field) {
    if (field.options) return [...field.selectedOptions].map((option) => option.value);
    return isTicked(field) ? field.checked : field.value;
  }

  // What the server put in it.
  function drawn(field) {
    if (!field.options) return isTicked(field) ? field.defaultChecked : field.defaultValue;
    const chosen = [...field.options].filter((option) => option.defaultSelected);
    if (!chosen.length && !field.multiple && field.length) chosen.push(field.options[0]);
    return chosen.map((option) => option.value);
  }

  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const isTouched = (field) => "touched" in field.dataset || !same(read(field), drawn(field));

  function fill(field, value) {
    if (field.options) {
      const options = [...field.options];
      if (!field.multiple && !options.some((option) => option.value === value[0])) return;
      for (const option of options) option.selected = value.includes(option.value);
    } else if (isTicked(field)) field.checked = value;
    else field.value = value;
    field.dataset.touched = "";
    checkLength(field);
  }

  function checkLength(field) {
    const limit = Number(field.dataset.limit);
    if (!limit) return;
    const length = field.value.length > limit ? [...field.value].length : 0;
    const fault = length > limit
      ? `This can have ${limit.toLocaleString("en")} characters, and has ${length.toLocaleString("en")}.`
      : "";
    field.setCustomValidity(fault);
    if (field.nextElementSibling?.matches(".too-long")) field.nextElementSibling.remove();
    if (!fault) return;
    const note = Object.assign(document.createElement("p"), { className: "errorlist too-long", textContent: fault });
    note.setAttribute("role", "status");
    field.after(note);
  }

  // The cap is for pages without scripts. It would drop the end of a paste, and say nothing.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches?.("[data-limit]")) target.removeAttribute("maxlength");
  });
  document.addEventListener("input", ({ target }) => {
    target.dataset.touched = "";
    checkLength(target);
  }, true);

  return { of, read, drawn, same, isTouched, fill, checkLength };
})();
