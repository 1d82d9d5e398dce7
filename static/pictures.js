// Pictures by picker, paste or drop. Each is sent by itself, and only its line goes into the text.
// So a draft keeps its pictures, and a failed upload cannot cost a word.
"use strict";

(() => {
  const isTooLarge = (file, chooser) => file.size > Number(chooser.dataset.most);

  const panel = document.getElementById("add-picture");
  if (!panel) {
    document.addEventListener("change", ({ target }) => {
      if (!target.dataset.most) return;
      const refused = [...target.files].some((file) => isTooLarge(file, target));
      target.setCustomValidity(refused ? target.dataset.tooLarge : "");
      target.reportValidity();
    });
    return;
  }

  const LINE = /!\[([^\]\n]*)\]\((\/pictures\/[0-9a-f-]{36}\/)\)/g;
  const NO_ALT = "A picture";
  const STALLED_MS = 90_000;
  const form = panel.closest("form");
  const { text: box } = form.elements;
  const chooser = panel.querySelector("[type=file]");

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function button(textContent, onclick) {
    return make("button", { type: "button", className: "button small quiet", textContent, onclick });
  }

  // The form for browsers without scripts gives way to one button.
  const opener = Object.assign(button("Add a picture", () => chooser.click()), { id: "add-picture" });
  const added = make("div", { className: "uploads stack" });
  const underWay = make("div", { className: "uploads stack", id: "uploads" });
  underWay.setAttribute("aria-live", "polite");
  Object.assign(chooser, { name: "", hidden: true, multiple: true });
  panel.replaceWith(chooser);
  const preview = form.querySelector("button[name=preview]");
  (document.getElementById("composer-notes") ?? preview.parentElement).before(added, underWay);
  preview.before(opener);
  opener.classList.remove("small");

  function changeText(text, start, end) {
    box.setRangeText(text, start, end, start === box.selectionEnd ? "end" : "preserve");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // After the line that is being typed, so that it never lands inside a word or a vote.
  function insert(line) {
    if (box.value.includes(line.slice(line.lastIndexOf("(")))) return;
    const lineEnd = box.value.indexOf("\n", box.selectionEnd);
    const at = lineEnd < 0 ? box.value.length : lineEnd;
    const startsLine = at === 0 || box.value[at - 1] === "\n";
    const caret = box.selectionEnd;
    const isTyping = !startsLine && document.activeElement === box;
    changeText(`${startsLine ? "" : "\n"}${line}\n`, at, at);
    if (isTyping) box.setSelectionRange(caret, caret);
  }

  // Each picture in the text has a row, in which to describe it or take it out.

  const lines = () => [...box.value.matchAll(LINE)];
  const rows = new Map();

  function rewrite(url, lineFor) {
    for (const found of lines().filter((each) => each[2] === url).reverse()) {
      changeText(lineFor, found.index, found.index + found[0].length);
    }
  }

  function rowFor(url) {
    const alt = make("input", { type: "text", maxLength: 300, autocomplete: "off" });
    alt.oninput = () => rewrite(url, `![${alt.value.replace(/[[\]\\`<>]/g, " ").trim() || NO_ALT}](${url})`);
    alt.onkeydown = (event) => event.key === "Enter" && event.preventDefault();
    const remove = button("Remove", () => {
      rewrite(url, "");
      box.focus();
    });
    const label = make("label", {}, "Describe the picture", alt);
    return make("div", { className: "upload" }, make("img", { src: `${url}small/`, alt: "" }), label, remove);
  }

  function showRows() {
    const inText = new Map(lines().slice(0, 20).map(([, alt, url]) => [url, alt]));
    for (const [url, row] of rows) if (!inText.has(url) && rows.delete(url)) row.remove();
    for (const [url, alt] of inText) {
      if (!rows.has(url)) rows.set(url, added.appendChild(rowFor(url)));
      const field = rows.get(url).querySelector("input");
      if (field !== document.activeElement) field.value = alt === NO_ALT ? "" : alt;
    }
  }

  // Uploading, one at a time and in order.

  const waiting = new Set();
  let queue = Promise.resolve();
  // They have been told once that a picture is still on its way.
  let warned = false;

  // Only XMLHttpRequest reports an upload's progress.
  function send(file, request, progress) {
    return new Promise((resolve) => {
      const body = new FormData();
      body.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
      body.append("picture", file, "picture");
      let timer;
      const watch = () => {
        clearTimeout(timer);
        timer = setTimeout(() => request.abort(), STALLED_MS);
      };
      request.upload.onprogress = ({ loaded, total }) => {
        progress.value = loaded / total;
        watch();
      };
      request.onloadend = () => {
        clearTimeout(timer);
        const loggedOut = { error: "You have logged in or out since this page loaded. Reload it, then try again." };
        const lost = { error: "The picture did not get through.", passing: true };
        resolve(request.response ?? ([403, 413].includes(request.status) ? loggedOut : lost));
      };
      request.open("POST", panel.dataset.url);
      request.responseType = "json";
      request.setRequestHeader("HX-Request", "true");
      request.send(body);
      watch();
    });
  }

  function upload(file) {
    const row = underWay.appendChild(make("p", { className: "notice info cluster" }));
    const request = new XMLHttpRequest();
    const drop = () => {
      waiting.delete(row);
      request.abort();
      row.remove();
      if (!waiting.size) warning.remove();
    };
    const fail = ({ error, passing }) => {
      waiting.delete(row);
      if (!waiting.size) warning.remove();
      const again = button("Try again", () => {
        drop();
        upload(file);
      });
      row.className = "notice error cluster";
      row.replaceChildren(`${file.name}: ${error} Your text is still here.`, passing ? again : "", button("Dismiss", drop));
    };
    if (isTooLarge(file, chooser)) return fail({ error: chooser.dataset.tooLarge });
    const progress = make("progress", { value: 0 });
    progress.setAttribute("aria-label", "Sent so far");
    row.append(`Adding ${file.name}…`, progress, button("Cancel", drop));
    waiting.add(row);
    warned = false;
    queue = queue.then(async () => {
      const answer = waiting.has(row) && (await send(file, request, progress));
      if (!waiting.has(row)) return;
      if (answer.error) return fail(answer);
      drop();
      insert(answer.text);
    });
  }

  // A second press posts without it: a vote must never have to wait for a picture.
  const warning = make("p", { className: "notice warning" }, "Not posted: a picture is still on its way. Wait for it, or press again to post without it.");
  document.addEventListener("submit", (event) => {
    if (event.target !== form || event.submitter?.name === "preview" || !waiting.size) return;
    if (warned) return warning.remove();
    warned = true;
    event.preventDefault();
    event.stopPropagation();
    underWay.append(warning);
  }, true);

  chooser.addEventListener("change", () => {
    [...chooser.files].forEach(upload);
    chooser.value = "";
  });
  box.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // Office programs offer a picture of the words that were copied, too.
    if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    [...files].forEach(upload);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    form.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", type === "dragover");
      if (type === "drop") [...event.dataTransfer.files].forEach(upload);
    });
  }
  box.addEventListener("input", showRows);
  // The composer takes the post out of the box just after it says so.
  form.addEventListener("posted", () => setTimeout(showRows));
  showRows();
})();
