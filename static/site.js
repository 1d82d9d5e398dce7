// Small comforts for every page. Each page also works without them.
"use strict";

const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const select of document.querySelectorAll("select[data-guess-time-zone]")) {
  if ([...select.options].some((option) => option.value === browserZone)) select.value = browserZone;
}

// The server knows no visitor's zone, and writes in UTC whatever it sends to many readers at once.
const timeFormat = new Intl.DateTimeFormat("en-GB", {
  weekday: "short", day: "numeric", month: "short",
  hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  timeZone: chosenZone(),
});

function chosenZone() {
  const timeZone = document.documentElement.dataset.timeZone;
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return browserZone; // A zone newer than this browser.
  }
}

function localiseTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.removeAttribute("data-local");
    time.textContent = timeFormat.format(new Date(time.dateTime));
  }
}
localiseTimes();
new MutationObserver(localiseTimes).observe(document.body, { childList: true, subtree: true });

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
    else if (event.target.closest(".post-menu button")) {
      menu.open = false;
      menu.querySelector("summary").focus({ preventScroll: true });
    }
  }
});

// A post's menu can open below the edge of the screen.
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".post-menu[open]")) target.lastElementChild.scrollIntoView({ block: "nearest" });
}, true);

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && event.key === "Escape") {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

for (const form of document.querySelectorAll("form[data-warn-unsaved]")) {
  const warn = (event) => event.preventDefault();
  if (form.querySelector("[data-unsaved]")) addEventListener("beforeunload", warn);
  form.addEventListener("input", () => addEventListener("beforeunload", warn));
  form.addEventListener("submit", () => removeEventListener("beforeunload", warn));
}

// A refused form comes back at the top of its page, and on a phone its fault is often far below.
(document.querySelector("main form .errorlist") ?? document.querySelector("main form .notice.error"))
  ?.scrollIntoView({ block: "center" });
