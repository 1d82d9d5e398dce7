// Small comforts for every page. Each page also works without them.
"use strict";

const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const select of document.querySelectorAll("select[data-guess-time-zone]")) {
  if ([...select.options].some((option) => option.value === browserZone)) select.value = browserZone;
}

// The server writes times in a user's chosen zone, but only knows UTC for a visitor.
if (!document.documentElement.dataset.timeZone) {
  const format = new Intl.DateTimeFormat(undefined, {
    weekday: "short", day: "numeric", month: "short",
    hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
  const localise = () => {
    for (const time of document.querySelectorAll("time[data-local]")) {
      time.removeAttribute("data-local");
      time.textContent = format.format(new Date(time.dateTime));
    }
  };
  localise();
  new MutationObserver(localise).observe(document.body, { childList: true, subtree: true });
}

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && event.key === "Escape") {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
