// Posts without leaving the page, and never loses what was typed.
"use strict";

(() => {
  const form = document.getElementById("composer");
  if (!form) return;
  const box = form.elements.text;
  const notes = document.getElementById("composer-notes");
  const isPublic = form.classList.contains("public");
  // A private draft must not outlive its tab: the next person at this browser may be playing too.
  const drafts = isPublic ? localStorage : sessionStorage;
  const draftKey = `draft:${form.dataset.draft}`;
  let sent = "";
  let latestPhase = form.elements.phase.value;

  // Only this tab's own typing changes the stored draft: another tab may be writing one.
  function keepDraft() {
    followPhase();
    const draft = { text: box.value, phase: form.elements.phase.value };
    try {
      if (draft.text) drafts.setItem(draftKey, JSON.stringify(draft));
      else drafts.removeItem(draftKey);
    } catch {
      // Storage is full. The text is still in the box.
    }
  }

  // Words begun in an earlier phase keep that phase, so that their writer is warned once.
  function followPhase() {
    if (!box.value) form.elements.phase.value = latestPhase;
  }

  const stored = JSON.parse(drafts.getItem(draftKey));
  const quoted = "quoted" in form.dataset ? box.value : "";
  if (stored && (quoted || !box.value)) {
    box.value = [stored.text, quoted].filter(Boolean).join("\n");
    form.elements.phase.value = stored.phase;
  }
  if (quoted) {
    keepDraft();
    history.replaceState(null, "", `${location.pathname}#end`);
  }
  box.addEventListener("input", () => {
    keepDraft();
    notes.querySelector("[name=asked_about]")?.closest(".notice").remove();
  });

  document.addEventListener("refreshed", (event) => {
    latestPhase = event.detail.phase;
    followPhase();
  });

  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const chatting = !isPublic && !event.shiftKey && matchMedia("(pointer: fine)").matches;
    if (chatting || event.ctrlKey || event.metaKey) {
      event.preventDefault();
      form.requestSubmit(document.getElementById("send"));
    }
  });

  // Says what the post would do, by asking the same parser that will count it.
  const verdict = document.getElementById("verdict");
  let asking;

  async function askVerdict() {
    const asked = box.value;
    let answer = "";
    if (/vote|claim|nominate|\*\*|__|\[[vb]\]/i.test(asked)) {
      const response = await fetch(verdict.dataset.url, { method: "POST", body: new FormData(form) });
      if (response.ok) answer = await response.text();
    }
    if (asked === box.value) verdict.textContent = answer;
  }

  function askSoon() {
    clearTimeout(asking);
    if (verdict.dataset.url) asking = setTimeout(() => askVerdict().catch(() => {}), 400);
  }
  box.addEventListener("input", askSoon);
  document.addEventListener("refreshed", askSoon);
  document.addEventListener("tallied", askSoon);

  form.addEventListener("htmx:beforeRequest", () => {
    sent = box.value;
    clearTimeout(asking);
    verdict.textContent = "";
  });

  form.addEventListener("posted", (event) => {
    // Whatever was typed while the post was on its way stays.
    if (box.value.startsWith(sent)) box.value = box.value.slice(sent.length);
    if (box.value || JSON.parse(drafts.getItem(draftKey))?.text === sent) keepDraft();
    if (document.getElementById("posts").dataset.last) document.dispatchEvent(new Event("stale"));
    else location.assign(event.detail.url);
  });

  function failed(message) {
    notes.querySelectorAll(".notice").forEach((notice) => notice.remove());
    const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
    notice.textContent = `${message} Your text is still here.`;
    notes.append(notice);
  }

  const unreachable = "The site could not be reached. It is safe to try again: nothing is posted twice.";
  form.addEventListener("htmx:sendError", () => failed(unreachable));
  form.addEventListener("htmx:responseError", (event) => {
    const reasons = {
      400: "That is too long to send. A post can have up to 100,000 characters.",
      403: "You have logged in or out since this page loaded. Reload it, then try again.",
      413: "That is too long to send. A post can have up to 100,000 characters.",
      429: event.detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")
        ? event.detail.xhr.responseText
        : "That was too fast. Try again in a minute.",
      502: unreachable,
      503: "The site is down for the moment. Try again shortly: nothing is posted twice.",
      504: unreachable,
    };
    failed(reasons[event.detail.xhr.status] ?? "Something went wrong. It is safe to try again.");
  });
})();
