// Buttons that write markup into the box that `data-toolbar` names.
"use strict";

(() => {
  const COLOURS = ["red", "orange", "gold", "green", "teal", "blue", "purple", "pink", "grey"];

  // The browser's own command is the only way to change a box that Undo can take back.
  // It fires `input` as typing does, so drafts are saved.
  function write(box, start, end, text, from, to = from) {
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
    box.setSelectionRange(start + from, start + to);
  }

  // A double tap selects the space after a word too.
  function selection({ value, selectionStart: start, selectionEnd: end }) {
    const words = value.slice(start, end).trim();
    const at = words ? value.indexOf(words, start) : end;
    return [at, at + words.length, words];
  }

  // Pressed again, it takes its tags off.
  const wrap = (open, close) => (box) => {
    const [start, end, words] = selection(box);
    if (box.value.endsWith(open, start) && box.value.startsWith(close, end)) {
      return write(box, start - open.length, end + close.length, words, 0, words.length);
    }
    return write(box, start, end, open + words + close, open.length, open.length + words.length);
  };
  const tag = (name, value) => wrap(`[${name}${value ? `=${value}` : ""}]`, `[/${name}]`);

  // Leaves `hint` selected, to be typed over.
  const fill = (name, hint) => (box) => {
    const [start, end, words] = selection(box);
    const at = name.length + 2;
    write(box, start, end, `[${name}=${hint}]${words || "text"}[/${name}]`, at, at + hint.length);
  };

  const eachLine = (mark) => (box) => {
    const [first, last, words] = selection(box);
    const start = first && box.value.lastIndexOf("\n", first - 1) + 1;
    const end = `${box.value}\n`.indexOf("\n", last);
    const lines = box.value.slice(start, end).split("\n");
    const isOn = lines.some(Boolean) && lines.every((line) => !line || line.startsWith(mark));
    const put = (line) => (line || lines.length === 1 ? mark + line : line);
    const text = lines.map((line) => (isOn ? line.slice(mark.length) : put(line))).join("\n");
    write(box, start, end, text, words ? 0 : text.length, text.length);
  };

  // On lines of its own, after the one that is being typed.
  const block = (text, hint) => (box) => {
    const at = `${box.value}\n`.indexOf("\n", box.selectionEnd);
    const whole = `${at ? "\n\n" : ""}${text}\n`;
    const from = hint ? whole.indexOf(hint) : whole.length;
    write(box, at, at, whole, from, from + (hint?.length ?? 0));
  };

  // Each is a name, what the button shows, what it does, and a class.
  const FIRST = [
    ["Bold", "B", tag("b"), "bold"],
    ["Italic", "I", tag("i"), "italic"],
    ["Strike out", "S", tag("s"), "struck"],
    ["List", "•", eachLine("- ")],
    ["Link", "Link", fill("url", "https://")],
  ];
  const MORE = [
    ["Spoiler", "Spoiler", tag("spoiler")],
    ["Fold with a title", "Fold", fill("spoiler", "Title")],
    ["Heading", "Heading", eachLine("## ")],
    ["Centre", "Centre", tag("center")],
    ["Table", "Table", block("| Player | Read |\n|---|---|\n| Name | Town |", "Name")],
    ["Rule", "Rule", block("---")],
    ...COLOURS.map((colour) => [`Colour ${colour}`, "●", tag("color", colour), `ink-${colour}`]),
  ];
  const KEYS = { b: tag("b"), i: tag("i") };

  for (const bar of document.querySelectorAll("[data-toolbar]")) {
    const box = document.getElementById(bar.dataset.toolbar);
    const add = ([title, textContent, act, className = ""]) => {
      const button = Object.assign(document.createElement("button"), { type: "button", title, textContent, className });
      button.setAttribute("aria-label", title);
      button.tabIndex = bar.children.length ? -1 : 0;
      button.addEventListener("click", () => act(box));
      return bar.appendChild(button);
    };
    FIRST.forEach(add);
    const opener = add(["More formatting", "More", () => show(more[0].hidden)]);
    const more = MORE.map(add);
    const show = (isOpen) => {
      opener.setAttribute("aria-expanded", isOpen);
      for (const button of more) button.hidden = !isOpen;
    };
    show(false);
    bar.hidden = false;

    // The box keeps the focus, and so a phone keeps its keyboard up.
    bar.addEventListener("mousedown", (event) => event.preventDefault());
    // One stop for Tab, and the arrows within.
    bar.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const shown = [...bar.querySelectorAll("button:not([hidden])")];
      if (step) shown.at((shown.indexOf(event.target) + step) % shown.length).focus();
    });
    box.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || !KEYS[event.key]) return;
      event.preventDefault();
      KEYS[event.key](box);
    });
  }
})();
