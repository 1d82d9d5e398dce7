// Counts down by the server's clock: a phone that runs two minutes slow must not promise them.
"use strict";

(() => {
  const served = document.querySelector("[data-now]")?.dataset.now;
  let skew = served ? served * 1000 + 500 - Date.now() : 0;
  document.addEventListener("servertime", (event) => { skew = event.detail - Date.now(); });

  function left(seconds) {
    if (seconds <= 0) return "Time is up";
    const minutes = Math.floor(seconds / 60);
    if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
    return minutes >= 10 ? `${minutes} min left` : `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
  }

  function tick() {
    for (const time of document.querySelectorAll("time[data-countdown]")) {
      const seconds = Math.floor((Date.parse(time.dateTime) - Date.now() - skew) / 1000);
      if (time.textContent !== left(seconds)) time.textContent = left(seconds);
      time.classList.toggle("soon", seconds < 600);
      // The new phase is pushed. This is for when the push was lost.
      if (seconds < 0 && seconds % 5 === 0) document.dispatchEvent(new Event("stale"));
    }
  }

  tick();
  setInterval(tick, 1000);
  document.addEventListener("refreshed", tick);
})();
