// The table's screen between swaps: its mood, its secrets, lost connections, and staying awake.
"use strict";

{
  const SECRETS_SHOWN = "table-secrets-shown";
  const offline = document.getElementById("offline");
  const screenNow = () => document.getElementById("screen");
  let shown;

  function arrive() {
    if (shown === screenNow()) return;
    const swapped = Boolean(shown);
    shown = screenNow();
    document.body.dataset.mood = shown.dataset.screenMood;
    // A tick lasts for one scene, so that no role is on show when the room opens its eyes.
    if (localStorage.getItem(SECRETS_SHOWN) !== shown.dataset.scene) localStorage.removeItem(SECRETS_SHOWN);
    const secrets = document.getElementById("show-secrets");
    if (secrets) secrets.checked = Boolean(localStorage.getItem(SECRETS_SHOWN));
    if (swapped) {
      const heading = shown.querySelector("h1");
      heading.tabIndex = -1;
      heading.focus({ preventScroll: true });
    }
    document.dispatchEvent(new Event("table:screen"));
  }
  arrive();
  document.addEventListener("htmx:afterSwap", arrive);

  // A new screen takes no tap while it settles, even where `pointer-events` cannot be animated.
  const ignoreSecondTap = (event) => {
    if (!event.target.closest(".stage")?.getAnimations().length) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", ignoreSecondTap, { capture: true });

  document.addEventListener("change", ({ target }) => {
    if (target.id !== "show-secrets") return;
    if (target.checked) localStorage.setItem(SECRETS_SHOWN, shown.dataset.scene);
    else localStorage.removeItem(SECRETS_SHOWN);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-add]");
    if (!button) return;
    const count = button.parentElement.querySelector("input");
    count.stepUp(Number(button.dataset.add));
    count.dispatchEvent(new Event("change", { bubbles: true }));
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    const mistyped = event.detail.elt.querySelector("[type=number]:invalid");
    if (mistyped && !mistyped.reportValidity()) event.preventDefault();
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { status } = detail.xhr;
    offline.hidden = status < 500;
    if (status === 409 && detail.requestConfig.elt.matches("[hx-trigger]")) {
      // A draft from a stale tab, unless the form's own button has just overtaken it.
      if (!document.querySelector("form.htmx-request")) location.reload();
    } else if (status === 409) {
      Object.assign(detail, { shouldSwap: true, isError: false, swapOverride: "outerHTML show:window:top" });
    } else if (status >= 400 && status < 500) {
      location.reload(); // Logged out, or the game is deleted: the page itself says which.
    }
  });
  for (const fault of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(fault, () => (offline.hidden = false));
  }

  // Some browsers keep even an uncacheable page alive behind the back button.
  addEventListener("pagehide", () => document.getElementById("dealt-card")?.remove());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  let awake;
  async function stayAwake() {
    if (document.hidden || (awake && !awake.released)) return;
    // Refused on plain HTTP and in battery saving, where the screen just sleeps as usual.
    awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("click", stayAwake);
}
