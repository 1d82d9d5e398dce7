// Keeps a reader's place: Back, a reload and a button all return to the same line of the same post.
"use strict";

(() => {
  const here = document.getElementById("game").dataset.here;
  const room = document.getElementById("posts")?.dataset;
  const shown = () => [...document.querySelectorAll(".posts > .post")];
  const numberOf = (post) => Number(post.id.slice(1));
  const pageOf = (number) => Math.ceil(number / room.pageSize);

  // A post and how far down the screen it begins. Post 0 is the top of the page.
  function placeNow() {
    const below = shown().filter((post) => post.getBoundingClientRect().bottom > barsEnd());
    const onScreen = below.filter(isOnScreen);
    // An open page grows past its fiftieth post, and the next load can have only one page.
    const lastPage = room && onScreen.length && pageOf(numberOf(onScreen.at(-1)));
    const post = below.find((each) => !lastPage || pageOf(numberOf(each)) === lastPage) ?? shown().at(-1);
    if (!post) return { post: 0, top: -Math.round(scrollY) };
    return { post: numberOf(post), top: Math.round(post.getBoundingClientRect().top) };
  }

  function returnTo({ post, top }) {
    const mark = post ? document.getElementById(`p${post}`) : document.documentElement;
    if (mark) scrollBy(0, mark.getBoundingClientRect().top - top);
  }

  // A room's bare address opens at the first unread post, which moves. So the page is named.
  function addressOf({ post }) {
    if (!room) return location.pathname + location.search;
    const held = new URLSearchParams(location.search).has("keep-unread") ? "&keep-unread" : "";
    return `${room.url}?page=${post ? pageOf(post) : 1}${held}`;
  }

  function remember() {
    const place = placeNow();
    const target = document.getElementById(location.hash.slice(1));
    const hash = target && isOnScreen(target) ? location.hash : "";
    history.replaceState({ place }, "", addressOf(place) + hash);
  }

  // A button's form carries the place, through a question and its answer if there is one.
  addEventListener("submit", (event) => {
    if (!room && here.split(/[?#]/)[0] !== location.pathname) return;
    const place = placeNow();
    for (const field of event.target.querySelectorAll("input[name=next]")) {
      if (field.value !== here && !("place" in field.dataset)) continue;
      field.dataset.place = "";
      field.value = `${addressOf(place)}#at-${place.post}-${place.top}`;
    }
  }, true);

  const carried = /^#at-(\d+)-(-?\d+)$/.exec(location.hash);
  const place = carried ? { post: Number(carried[1]), top: Number(carried[2]) } : history.state?.place;
  if (place) returnTo(place);
  else if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  else if (room?.start) {
    const start = document.getElementById(room.start);
    if (start.getBoundingClientRect().bottom > innerHeight) start.scrollIntoView();
  }
  if (!room) {
    if (carried) history.replaceState(null, "", addressOf(place));
    return;
  }

  history.scrollRestoration = "manual";
  remember();
  addEventListener("popstate", (event) => event.state?.place && returnTo(event.state.place));
  addEventListener("click", (event) => event.target.closest("a[href], button") && remember(), true);

  // Safari allows a page a hundred changes of its history in thirty seconds.
  let resting = false;
  let moved = false;
  addEventListener("scroll", function follow() {
    moved = resting;
    if (resting) return;
    resting = true;
    remember();
    setTimeout(() => {
      resting = false;
      if (moved) follow();
    }, 400);
  });

  // Whoever left off reading to answer a post goes on from there once the answer is sent.
  let leftOff = null;
  document.addEventListener("quoting", () => { leftOff ??= placeNow(); });
  document.addEventListener("posted", () => setTimeout(() => {
    // Not if the box has something more to tell, or still holds words.
    const notes = document.getElementById("composer-notes");
    const settled = !notes.querySelector(".warning, .error") && !document.getElementById("text").value;
    if (leftOff && settled && document.getElementById("catch-up")?.hidden === false) {
      document.activeElement.blur();
      returnTo(leftOff);
      toast(notes.querySelector(".success")?.textContent ?? "Posted.");
    }
    leftOff = null;
  }));

  function toast(textContent) {
    const notice = Object.assign(document.createElement("p"), { className: "notice success", textContent });
    const tray = Object.assign(document.createElement("div"), { className: "page messages toasts" });
    tray.append(notice);
    document.querySelector(".toasts")?.remove();
    document.body.append(tray);
  }
})();
