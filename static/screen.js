// What a reader can see of a game's page, whose bars stay at the top and cover what is behind them.
"use strict";

function barsEnd() {
  const bars = document.querySelectorAll(".status-bar, .tabs");
  return Math.max(0, ...[...bars].map((bar) => bar.getBoundingClientRect().bottom));
}

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top < innerHeight && bottom > barsEnd();
}
