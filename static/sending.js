// Sends forms over a bad connection: it shows that they are on their way, and takes a second tap as none.
// A form marked `data-retried` is sent again until it is answered, which its key makes safe.
"use strict";

const sending = (() => {
  const KEEP_TRYING_MS = 180_000;
  const LONGEST_REST_MS = 4000;
  const SECOND_TAP_MS = 2000;
  const AT_ONCE_MS = 500;
  const SLOW_MS = 8000;
  const UNREACHABLE = "The site could not be reached, or its answer was lost.";
  const UNANSWERED = "The site has not answered.";
  const TROUBLES = { 502: UNREACHABLE, 503: "The site is down for the moment.", 504: UNREACHABLE };
  const REFUSALS = {
    400: "That is too long to send.",
    403: "You have logged in or out since this page loaded. Reload it, then try again.",
    404: "This game is gone, or closed to you.",
    413: "That is too long to send.",
  };

  const newKey = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(16)).join("");

  function bodyOf(form, submitter) {
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.append(submitter.name, submitter.value);
    return body;
  }

  // One try. It gives the reply's text and headers, or a `fault` in words, which may be `passing`.
  async function ask(url, body, { patience = 30_000, signal } = {}) {
    const attempt = new AbortController();
    const stop = () => attempt.abort();
    const timer = setTimeout(stop, patience);
    signal?.addEventListener("abort", stop);
    try {
      const headers = { "HX-Request": "true" };
      const reply = await fetch(url, { method: "POST", body, headers, signal: attempt.signal });
      const text = await reply.text();
      if (reply.ok) return { text, headers: reply.headers };
      if (TROUBLES[reply.status]) return { fault: TROUBLES[reply.status], passing: true };
      const explained = reply.status === 429 && reply.headers.get("Content-Type")?.startsWith("text/plain");
      return { fault: explained ? text : REFUSALS[reply.status] ?? "Something went wrong. It is safe to try again." };
    } catch {
      return { fault: attempt.signal.aborted ? UNANSWERED : UNREACHABLE, passing: true };
    } finally {
      clearTimeout(timer);
    }
  }

  const underWay = new Set();
  let lastBallot = null;

  // Asks until it is answered or out of time. It gives null if `signal` has called it off.
  // A ballot waits for the one before it, typed or by button, so that the last one made stands.
  function deliver(url, body, { signal, isBallot, onRetry }) {
    const start = Date.now();
    const delivery = Promise.resolve(isBallot && lastBallot)
      .then(() => keepTrying(url, body, signal, start, onRetry))
      .finally(() => underWay.delete(delivery));
    underWay.add(delivery);
    if (isBallot) lastBallot = delivery;
    return delivery;
  }

  async function keepTrying(url, body, signal, start, onRetry) {
    for (let patience = SLOW_MS, rest = 1000; !signal.aborted; rest = Math.min(rest * 1.5, LONGEST_REST_MS)) {
      // Before the try: a phone can sleep for hours, while its owner plays on somewhere else.
      const waited = Date.now() - start;
      if (waited > KEEP_TRYING_MS) return { fault: UNANSWERED, passing: true };
      // By this the site knows whether a vote from another tab or device was made after this one.
      if (waited > AT_ONCE_MS) body.set("waited", waited);
      const reply = await ask(url, body, { patience, signal });
      if (signal.aborted) break;
      if (!reply.passing) return reply;
      // A long post on a slow line needs longer than any first try should take.
      if (reply.fault === UNANSWERED) patience *= 1.5;
      onRetry(reply.fault);
      await new Promise((resolve) => {
        setTimeout(resolve, rest);
        signal.addEventListener("abort", resolve);
      });
    }
    return null;
  }

  // One line of progress for the page. A live redraw would wipe it out of a form.

  const line = Object.assign(document.createElement("p"), { id: "sending", hidden: true });
  line.setAttribute("role", "status");
  document.body.append(line);

  function say(words, tone = "info") {
    Object.assign(line, { textContent: words, className: `notice ${tone}`, hidden: !words });
  }
  line.addEventListener("click", () => say(""));

  // Votes and orders. The last that this page sent, by address and ability.

  const moves = new Map();
  const isRunning = () => [...moves.values()].some((move) => move.running);
  const warn = (event) => event.preventDefault();

  async function sendMove(form, submitter) {
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    const body = bodyOf(form, submitter);
    const slot = `${url} ${body.get("ability")}`;
    const choice = JSON.stringify([...body].filter(([name]) => !["key", "csrfmiddlewaretoken", "next"].includes(name)));
    const last = moves.get(slot);
    const isRepeat = last?.choice === choice;
    if (isRepeat && !last.failed && Date.now() - last.at < SECOND_TAP_MS) return;
    last?.control.abort();
    // Each new choice has a new key, so that a page reached by Back can vote as it did before.
    const key = isRepeat ? last.key : body.has("confirmed") ? body.get("key") : newKey();
    const withdraws = !last ? [] : isRepeat ? last.withdraws : [...last.withdraws, last.key];
    const move = { choice, key, withdraws, at: Date.now(), running: true, control: new AbortController() };
    moves.set(slot, move);
    form.elements.key.value = key;
    body.set("key", key);
    for (const old of withdraws) body.append("withdraws", old);

    const what = form.dataset.retried;
    document.body.dataset.sending = "";
    addEventListener("beforeunload", warn);
    say(`Sending your ${what}…`);
    const reply = await deliver(url, body, {
      signal: move.control.signal,
      isBallot: what === "vote",
      onRetry: (fault) => say(`${fault} Your ${what} may not be in yet. Trying again…`, "warning"),
    });
    if (!reply) return;
    Object.assign(move, { running: false, failed: Boolean(reply.fault) });
    if (reply.fault) {
      const advice = `Your ${what} may not be in. Send it again: nothing is done twice.`;
      say(`${reply.fault} ${reply.passing ? advice : `Your ${what} was not taken.`}`, "error");
    } else {
      document.dispatchEvent(new CustomEvent("answered", { detail: { form, key } }));
      // The next page would end the tries of a post.
      while (underWay.size && !isRunning()) {
        say(`The site has your ${what}. Waiting for your post to get through…`);
        await Promise.race(underWay);
      }
    }
    if (isRunning()) return;
    removeEventListener("beforeunload", warn);
    if (reply.fault) delete document.body.dataset.sending;
    else open(new URL(reply.headers.get("HX-Redirect") ?? "", location.href));
  }

  // The page that follows says how it went.
  function open(url) {
    say("The site has answered. Loading…");
    const [here, there] = [location.href, url.href].map((address) => address.split("#")[0]);
    if (here !== there) return location.assign(url);
    history.replaceState(history.state, "", url);
    location.reload();
  }

  // Any other form is the browser's to send.

  let leaving = null;

  function watch(event) {
    const form = event.target;
    const body = String(bodyOf(form, event.submitter));
    const isRepeat = leaving?.form === form && leaving.body === body;
    if (isRepeat && Date.now() - leaving.at < SLOW_MS) return event.preventDefault();
    stopWatching();
    const again = form.elements.key
      ? "It is safe to send it again: nothing is done twice."
      : "It may still go through.";
    const timers = [
      setTimeout(() => say("Sending…"), 500),
      setTimeout(() => say(`The site has not answered yet. ${again}`, "warning"), SLOW_MS),
    ];
    leaving = { form, body, timers, at: Date.now() };
  }

  function stopWatching() {
    leaving?.timers.forEach(clearTimeout);
    leaving = null;
    if (!isRunning()) say("");
  }

  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (!("retried" in form.dataset)) return watch(event);
    event.preventDefault();
    sendMove(form, event.submitter);
  });
  // Back can bring this page out again as it was left.
  addEventListener("pagehide", () => {
    stopWatching();
    moves.clear();
    delete document.body.dataset.sending;
  });

  return { SECOND_TAP_MS, newKey, bodyOf, ask, deliver, say };
})();
