// Posts without leaving the page, once, and never loses what was typed.
//
// A draft has one key from its first letter until it is posted, through edits, reloads and other tabs.
// The site makes one post for a key, so it can always say whether a draft has gone through.
"use strict";

(() => {
  const form = document.getElementById("composer");
  if (!form) return;
  const { text: box, phase } = form.elements;
  const key = form.querySelector("input[name=key]");
  const url = form.getAttribute("action");
  const notes = document.getElementById("composer-notes");
  const sendButton = document.getElementById("send");
  const sendLabel = sendButton.textContent;
  const isPublic = form.classList.contains("public");
  // Only the site can tell what a post does, but one without any of these does nothing.
  const MAY_ACT =
    /v[oó]t|\bv:|głos|голос|lynch|elim|execut|hang|yeet|hammer|stimm|\b(vtn?l|uv|lim|stem)\b|exile|banish|evict|condemn|launch|kill:|retract|abstain|wähle|röst|ääni|投票|claim|nominate|\*\*|__|[[<\/\\!#.$][a-z#]/i;
  let latestPhase = phase.value;
  // It has been sent, and no answer has come.
  let inDoubt = false;

  // Drafts

  const tab = storeIn("sessionStorage");
  // A private draft must not outlive its tab: the next person at this browser may be playing too.
  const drafts = isPublic ? storeIn("localStorage") : tab;
  const room = `draft:${form.dataset.writing}`;
  // Two tabs may be writing two posts, so each is stored by its key, and each tab knows its own.
  const draftName = () => `${room}:${key.value}`;

  function keepDraft() {
    if (!box.value) return drafts.remove(draftName());
    drafts.set(draftName(), { text: box.value, phase: phase.value, key: key.value, inDoubt, at: Date.now() });
    return tab.set(`own-${room}`, draftName());
  }

  function takeKey(value) {
    drafts.remove(draftName());
    key.value = value;
    inDoubt = false;
  }

  // Words begun in an earlier phase keep that phase, so that their writer is warned once.
  function followPhase() {
    if (!box.value) phase.value = latestPhase;
  }

  function restoreDraft() {
    const stored = [room, ...drafts.names(`${room}:`)]
      .map((name) => ({ name, at: 0, ...drafts.get(name) }))
      .filter(({ text }) => text)
      .sort((a, b) => b.at - a.at);
    const draft = stored.find(({ name }) => name === tab.get(`own-${room}`)) ?? stored[0];
    const isHandedBack = box.defaultValue && !("quoted" in form.dataset);
    if (draft && !isHandedBack) {
      // The box may hold a quote, or what was typed while this script was on its way.
      box.value = draft.text.includes(box.value.trim()) ? draft.text : `${draft.text}\n${box.value}`;
      [phase.value, key.value, inDoubt] = [draft.phase, draft.key ?? key.value, Boolean(draft.inDoubt)];
      drafts.remove(draft.name);
      fields.checkLength(box);
    }
    keepDraft();
    if (draft && !isHandedBack) checkIfPosted(inDoubt);
  }

  box.autocomplete = "off"; // After Back, the browser would put back words without their key.
  box.addEventListener("input", () => {
    if (!box.value && !inDoubt) {
      takeKey(sending.newKey());
      notes.querySelector("[data-mended]")?.remove();
    }
    followPhase();
    keepDraft();
    notes.querySelector("[name=asked_about]")?.closest(".notice").remove();
  });
  // Another tab may have thrown away the copy that they shared.
  if (isPublic) addEventListener("pagehide", () => drafts.get(draftName()) || keepDraft());

  function empty() {
    box.value = "";
    box.dispatchEvent(new Event("input"));
  }

  // Sending

  let flight = null;
  // Leaving would end the tries, and a vote in the post would be missed.
  const warn = (event) => event.preventDefault();

  function setFlight(next) {
    flight?.control.abort();
    flight = next;
    (next ? addEventListener : removeEventListener)("beforeunload", warn);
    sendButton.textContent = next ? "Sending…" : sendLabel;
    sendButton.setAttribute("aria-busy", Boolean(next));
  }

  async function send(submitter) {
    // A press while one is on its way tries again at once, unless it is only a second tap.
    if (flight?.text === box.value && Date.now() - flight.at < sending.SECOND_TAP_MS) return;
    if (submitter?.name === "key") takeKey(submitter.value);
    const [body, sent] = [sending.bodyOf(form, submitter), { text: box.value, key: key.value }];
    const stakes = verdict.dataset.url && /vote/i.test(verdict.textContent + sent.text)
      ? "A vote in it counts only once it is posted."
      : "Nothing is posted twice.";
    setFlight({ ...sent, at: Date.now(), control: new AbortController() });
    inDoubt = true;
    keepDraft();
    forgetVerdict();
    notes.replaceChildren();
    const onRetry = (fault) => {
      const stop = Object.assign(document.createElement("button"), { type: "button", textContent: "Stop trying" });
      stop.className = "button small";
      stop.addEventListener("click", () => {
        setFlight(null);
        tell("Stopped. If it turns out to have arrived, this page will say so.", "warning");
      });
      tell(`${fault} Trying again. ${stakes}`, "warning").append(stop);
    };
    const isBallot = verdict.dataset.url && MAY_ACT.test(sent.text);
    const reply = await sending.deliver(url, body, { signal: flight.control.signal, isBallot, onRetry });
    if (!reply) return;
    setFlight(null);
    if (reply.passing) tell(`${reply.fault} Your text is still here: press ${sendLabel} to try again. ${stakes}`);
    else if (reply.fault) tell(`${reply.fault} Your text is still here.`);
    else {
      inDoubt = false;
      receive(reply, sent);
    }
  }

  async function preview(submitter) {
    const sent = { text: box.value, key: key.value };
    submitter.setAttribute("aria-busy", true);
    const reply = await sending.ask(url, sending.bodyOf(form, submitter));
    submitter.removeAttribute("aria-busy");
    if (!reply.fault) receive(reply, sent);
    else if (!flight) tell(`${reply.fault} Your text is still here.`);
  }

  async function checkIfPosted(sayIfNot = false) {
    if (flight || !(box.value || inDoubt)) return;
    const sent = { text: box.value, key: key.value };
    const reply = await sending.ask(url, sending.bodyOf(form, { name: "check", value: "yes" }));
    if (flight) return;
    if (reply.text) receive(reply, sent, [...notes.querySelectorAll("[data-note]")]);
    else if (sayIfNot && inDoubt) {
      tell(`This ${reply.fault ? "may not have" : "has not"} been posted. Press ${sendLabel} to send it.`, "warning");
    }
  }

  function receive({ text: html, headers }, sent, stillTrue = []) {
    if (sent.key !== key.value) return; // Another answer has settled that draft.
    notes.innerHTML = html;
    notes.append(...stillTrue);
    const answer = notes.querySelector("[data-answer]").dataset;
    const { posted } = JSON.parse(headers.get("HX-Trigger") ?? "{}");
    latestPhase = answer.phase;
    if (posted) {
      setFlight(null);
      inDoubt = false;
      form.dispatchEvent(new CustomEvent("posted", { detail: posted, bubbles: true }));
      if (!notes.querySelector("[data-mended]")) takeOut(sent.text, answer.rest ?? "");
      else if (!box.value) empty();
    } else if ("refused" in answer) {
      phase.value = answer.phase;
      // On a phone a question's buttons would be below the screen.
      notes.scrollIntoView({ block: "nearest" });
    }
    followPhase();
    keepDraft();
  }

  // The second half of a double tap on Post must not answer the question that has just appeared there.
  notes.addEventListener("click", (event) => {
    if (event.detail > 1) event.preventDefault();
  });

  // Whatever was typed after the post stays. If the post itself was changed, its writer is asked.
  function takeOut(sent, rest) {
    if (box.value && !box.value.startsWith(sent)) return checkIfPosted();
    const caret = box.value.length - box.selectionStart;
    box.value = box.value && (rest + box.value.slice(sent.length)).trimStart();
    box.selectionStart = box.selectionEnd = Math.max(0, box.value.length - caret);
    return takeKey(sending.newKey());
  }

  function tell(message, tone = "error") {
    notes.querySelectorAll(".notice").forEach((notice) => notice.remove());
    const notice = Object.assign(document.createElement("p"), { className: `notice cluster ${tone}` });
    notice.setAttribute("role", "alert");
    notice.append(message);
    return notes.appendChild(notice);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    (event.submitter?.name === "preview" ? preview : send)(event.submitter);
  });
  notes.addEventListener("click", (event) => {
    if (!event.target.matches("[data-discard]")) return;
    event.preventDefault();
    empty();
  });
  document.addEventListener("refreshed", (event) => {
    const isNewPhase = latestPhase !== (event.detail.phase ?? "");
    // A refusal may name a phase that is now over.
    if (isNewPhase && !inDoubt && notes.querySelector(".error")) tell("This has not been posted.", "warning");
    latestPhase = event.detail.phase ?? "";
    followPhase();
    if (inDoubt) checkIfPosted();
  });
  // Another tab has posted this draft, or thrown it away.
  addEventListener("storage", (event) => event.key === draftName() && !event.newValue && checkIfPosted());

  box.addEventListener("keydown", (event) => {
    // Safari ends a composition before its Enter arrives, and marks the key only by this code.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    const isChat = !isPublic || "chat" in document.body.dataset;
    const chatting = isChat && !event.shiftKey && matchMedia("(pointer: fine)").matches;
    if (chatting || event.ctrlKey || event.metaKey) {
      event.preventDefault();
      form.requestSubmit(sendButton);
    }
  });

  // Says what the post would do, by asking the same parser that will count it.

  const verdict = document.getElementById("verdict");
  let asking;

  async function askVerdict() {
    const asked = box.value;
    let answer = "";
    if (MAY_ACT.test(asked)) {
      answer = (await sending.ask(verdict.dataset.url, sending.bodyOf(form))).text ?? "";
    }
    if (asked === box.value && !flight) verdict.textContent = answer;
  }

  function askSoon() {
    clearTimeout(asking);
    if (verdict.dataset.url && !flight && !box.validity.customError) asking = setTimeout(askVerdict, 400);
  }

  function forgetVerdict() {
    clearTimeout(asking);
    verdict.textContent = "";
  }

  box.addEventListener("input", askSoon);
  document.addEventListener("refreshed", askSoon);
  document.addEventListener("tallied", askSoon);

  restoreDraft();
})();
