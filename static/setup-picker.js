// Narrows the long list of setups, and shows what the chosen one holds.
"use strict";

(() => {
  const select = document.getElementById("id_setup");
  const preview = document.getElementById("setup-preview");
  const [seats, rules] = ["filter-seats", "filter-rules"].map((id) => document.getElementById(id));
  const groups = [...select.querySelectorAll("optgroup")].map((group) => [group, [...group.children]]);
  const size = (option) => option.text.match(/\((\d+) players\)$/)?.[1];
  const prompt = select.querySelector('option[value=""]');

  const sizes = new Set(groups.flatMap(([, options]) => options.map(size)).filter(Boolean));
  seats.append(...[...sizes].sort((a, b) => a - b).map((count) => new Option(count, count)));
  rules.append(...groups.map(([group]) => new Option(group.label.split(":")[0], group.label)));
  document.getElementById("setup-filters").hidden = false;

  // Options are taken out rather than hidden, since Safari shows hidden ones.
  function narrow() {
    const chosen = select.value;
    const left = [];
    for (const [group, options] of groups) {
      const wanted = !rules.value || rules.value === group.label;
      const fitting = options.filter((option) => wanted && (!seats.value || size(option) === seats.value));
      group.replaceChildren(...fitting);
      if (fitting.length) select.append(group);
      else group.remove();
      left.push(...fitting.map((option) => option.value));
    }
    if (prompt) prompt.text = left.length ? `Choose one of ${left.length}` : "None fits: try other rules";
    // A game's own setup is never swapped for another without a choice.
    if (left.includes(chosen)) select.value = chosen;
    else if (prompt && left.length === 1) select.value = left[0];
    else select.selectedIndex = 0;
    show();
  }

  async function show() {
    const setup = select.value;
    const reply = setup && await fetch(`${preview.dataset.url}?${new URLSearchParams({ setup })}`).catch(() => null);
    const html = reply && reply.ok ? await reply.text() : "";
    if (setup === select.value) preview.innerHTML = html;
  }

  seats.addEventListener("change", narrow);
  rules.addEventListener("change", narrow);
  select.addEventListener("change", show);
  // A game that exists may have changed its roles since, so only a new choice is shown.
  if (prompt) show();
})();
