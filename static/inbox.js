// Tells the server which notes the inbox has shown, since fetching a page changes nothing.
"use strict";

(() => {
  const form = document.getElementById("shown");

  async function report() {
    if (!form || document.hidden) return;
    document.removeEventListener("visibilitychange", report);
    const body = new URLSearchParams(new FormData(form));
    const response = await fetch(form.action, { method: "POST", body, keepalive: true }).catch(() => null);
    if (!response?.ok) return;
    document.dispatchEvent(new Event("news"));
    if (!("more" in form.dataset)) document.getElementById("read-all").remove();
  }

  document.addEventListener("visibilitychange", report);
  report();
})();
