// Counts down by the server's clock: a phone that runs two minutes slow must not promise them.
"use strict";

(() => {
  const served = document.querySelector("[data-now]")?.dataset.now;
  let skew = served ? served * 1000 + 500 - Date.now() : 0;
  let measured = false;
  // An answer is a little old when it arrives, so the one that puts the server furthest ahead is the truest.
  // One that is half a minute behind is no slow answer: the server's clock has been put back.
  document.addEventListener("servertime", (event) => {
    watchClock();
    const heard = event.detail - Date.now();
    if (!measured || heard > skew || heard < skew - 30000) skew = heard;
    measured = true;
  });

  // The device's two clocks part if it sleeps, or if its time is changed. Only the server can say which.
  const gap = () => Date.now() - performance.now();
  let lastGap = gap();
  function watchClock() {
    if (Math.abs(gap() - lastGap) > 1000) {
      measured = false;
      document.dispatchEvent(new Event("stale"));
    }
    lastGap = gap();
  }

  const isChat = "chat" in document.body.dataset;
  let askedAt = null;

  function left(seconds) {
    if (seconds <= 0) return "Time is up";
    const minutes = Math.floor(seconds / 60);
    if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
    return minutes >= 10 && !isChat ? `${minutes} min left` : `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
  }

  function tick() {
    watchClock();
    for (const time of document.querySelectorAll("time[data-countdown]")) {
      const seconds = Math.floor((Date.parse(time.dateTime) - Date.now() - skew) / 1000);
      if (time.textContent !== left(seconds)) time.textContent = left(seconds);
      time.classList.toggle("soon", seconds < (isChat ? 60 : 600));
      // The new phase is pushed. This is for when the push was lost.
      if (seconds < 0 && seconds % 5 === 0 && seconds !== askedAt) {
        askedAt = seconds;
        document.dispatchEvent(new Event("stale"));
      }
    }
  }

  tick();
  setInterval(tick, isChat ? 200 : 1000);
  document.addEventListener("refreshed", tick);
  document.addEventListener("htmx:afterSwap", tick);
})();
