// Swaps a part of the page, keeping what its reader has picked, opened or focused.
"use strict";

function redraw(id, html) {
  const region = document.getElementById(id);
  const shape = html.replace(/name="(key|csrfmiddlewaretoken)" value="\w+"/g, "");
  if (!region || region.shape === shape) return;
  const picked = [...region.querySelectorAll("select[data-touched]")].map((s) => [s.id, s.value]);
  const opened = [...region.querySelectorAll("details[open][id]")].map((details) => details.id);
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  region.innerHTML = html;
  region.shape = shape;
  for (const [selectId, value] of picked) {
    const select = document.getElementById(selectId);
    if (select && [...select.options].some((option) => option.value === value)) {
      select.value = value;
      select.dataset.touched = "";
    }
  }
  for (const detailsId of opened) document.getElementById(detailsId)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
document.addEventListener("change", (event) => { event.target.dataset.touched = ""; });
