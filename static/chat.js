// In a game of short days a room is a chat: the box stays at hand, and the page follows the newest post.
"use strict";

(() => {
  const [posts, end] = ["posts", "end"].map((id) => document.getElementById(id));
  const NEAR_PX = 60;
  const grows = "last" in posts.dataset;
  // Only now: a link to #end could not bring a page down to a box that is always in view.
  document.body.classList.add("docked");
  // Or a phone's keyboard would come up over the newest posts.
  document.querySelector("meta[name=viewport]").content += ", interactive-widget=resizes-content";

  const button = (textContent, className) =>
    Object.assign(document.createElement("button"), { type: "button", textContent, className });

  const more = button("+", "button quiet chat-more");
  more.setAttribute("aria-label", "Formatting, preview and pictures");
  more.setAttribute("aria-expanded", "false");
  more.addEventListener("click", () => more.setAttribute("aria-expanded", end.classList.toggle("roomy")));
  document.getElementById("send")?.before(more);
  // A phone would put its keyboard away after every post.
  document.getElementById("send")?.addEventListener("mousedown", (event) => event.preventDefault());

  const newer = Object.assign(button("New posts ↓", "button small primary chat-newer"), { hidden: true });
  end.append(newer);

  // How far the newest post runs on below the box, or below the screen.
  const hiddenBy = () =>
    posts.getBoundingClientRect().bottom - Math.min(innerHeight, end.getBoundingClientRect().top);
  let following = grows && hiddenBy() < NEAR_PX;
  let lastY = scrollY;

  function follow() {
    if (following && hiddenBy() > -8) scrollBy(0, hiddenBy() + 8);
  }

  function toNewest() {
    following = grows;
    newer.hidden = true;
    follow();
  }

  // Only a move upwards lets go: posts that arrive between two scroll events must not.
  addEventListener("scroll", () => {
    if (grows && hiddenBy() < NEAR_PX) [following, newer.hidden] = [true, true];
    else if (scrollY < lastY) following = false;
    lastY = scrollY;
  });
  addEventListener("appended", () => {
    newer.hidden = following;
    follow();
  });
  addEventListener("resize", follow);
  const sizes = new ResizeObserver(follow);
  [posts, end].forEach((part) => sizes.observe(part));
  newer.addEventListener("click", toNewest);
  document.addEventListener("posted", toNewest);
  document.querySelector('a[href="#end"]')?.addEventListener("click", toNewest);
})();
