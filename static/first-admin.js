// Copies the code from the link into its field. Without this script, the operator pastes it.
"use strict";

function takeCode() {
  const input = document.querySelector("[data-from-link]");
  if (!/^#[0-9a-f]{32}$/.test(location.hash)) return;
  input.value = location.hash.slice(1);
  input.closest(".field").hidden = !input.hasAttribute("aria-invalid");
}
takeCode();
addEventListener("hashchange", takeCode);
