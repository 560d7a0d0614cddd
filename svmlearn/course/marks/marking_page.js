// Every keystroke goes into the browser's storage, and stays there until a rewritten page shows
// that `svmlearn marks` has taken it in.
// biome-ignore lint/suspicious/noRedundantUseStrict: The page runs this as a script, not a module.
"use strict";
const byId = (id) => document.getElementById(id);
const task = JSON.parse(byId("task").dataset.task);
const keyOf = (name) => JSON.stringify(["svmlearn", task.batch, task.sheet, task.task, name]);
const HIDING = "svmlearn hides names";
const time = (text) => Date.parse(text) || 0;
let isAtRisk = false; // The browser would not store something, and it has not been saved since.

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

class Card {
  constructor(section) {
    this.section = section;
    this.given = JSON.parse(section.dataset.mark);
    this.points = section.querySelector("input");
    this.comment = section.querySelector("textarea");
    section.addEventListener("input", () => this.store());
    this.load();
  }

  load() {
    const stored = [...this.given.students, ...this.given.former].map((n) => recall(keyOf(n)));
    const later = stored.filter((mark) => mark && time(mark.typed) > time(this.given.typed));
    this.draft = later.sort((a, b) => time(b.typed) - time(a.typed))[0];
    this.points.value = (this.draft ?? this.given).points;
    this.comment.value = (this.draft ?? this.given).comment;
    this.show();
  }

  store() {
    const typed = new Date().toISOString();
    this.draft = { points: this.points.value.trim(), comment: this.comment.value, typed };
    isAtRisk = !this.given.students.every((name) => remember(keyOf(name), this.draft)) || isAtRisk;
    say(
      isAtRisk ? "This browser does not keep what you type. Save before you close the page." : "",
    );
    this.show();
    count();
  }

  get fault() {
    const text = this.draft?.points ?? "";
    const isNumber = /^(\d+[.,]?\d*|[.,]\d+)$/.test(text);
    const fits = !text || (isNumber && Number(text.replace(",", ".")) <= this.given.most);
    return fits ? "" : `Type a number from 0 to ${this.given.most}.`;
  }

  show() {
    const { points, comment, typed } = this.draft ?? this.given;
    const isOutdated = (points || comment) && time(typed) < time(this.given.since);
    this.section.querySelector(".changed").hidden = !isOutdated;
    this.section.querySelector(".fault").textContent = this.fault;
    this.points.setAttribute("aria-invalid", Boolean(this.fault));
  }
}

const cards = [...document.querySelectorAll("section")].map((section) => new Card(section));

function say(text) {
  byId("message").textContent = text;
}

function count() {
  const answered = cards.filter((card) => !card.given.blank);
  const marked = answered.filter((card) => card.points.value.trim() && !card.fault).length;
  const drafts = cards.filter((card) => card.draft).length;
  const waiting = drafts ? ` Not yet taken in by svmlearn marks: ${drafts}.` : "";
  byId("progress").textContent = `Marked: ${marked} of ${answered.length}.${waiting}`;
}

// The list's order would give the names away, so hidden names are in the order of a hash.
function scramble(text) {
  const step = (hash, letter) =>
    Math.imul(hash ^ (hash >>> 15) ^ letter.codePointAt(0), 0x2c1b3c6d);
  return [...text].reduce(step, 1) >>> 0;
}

function arrange() {
  const isHidden = byId("hide").checked;
  const rank = (card) => scramble(`${card.given.students} ${task.batch} ${task.task}`);
  document.body.classList.toggle("anonymous", isHidden);
  (isHidden ? [...cards].sort((a, b) => rank(a) - rank(b)) : cards).forEach((card, n) => {
    card.section.querySelector(".number").textContent = `Answer ${n + 1}`;
    document.querySelector("main").append(card.section);
  });
}

// A leading apostrophe keeps a spreadsheet from running text as a formula.
const cell = (text) => `"${/^'*\s*[-=+@]/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;

function save() {
  const faulty = cards.find((card) => card.fault);
  if (faulty) {
    faulty.points.focus();
    return say(`Not saved. ${faulty.fault}`);
  }
  const rows = cards.flatMap(({ draft, given }) =>
    (draft ? given.students : []).map((student) => {
      const points = draft.points.replace(",", ".");
      return [student, task.sheet, task.task, draft.typed, draft.comment, points];
    }),
  );
  if (!rows.length) return say("There is nothing new to save.");
  const header = ["student", "sheet", "task", "typed", "comment", "points"];
  const text = [header, ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.download = task.file;
  link.click();
  isAtRisk = false;
  say(`Saved as ${task.file}. Move it beside marks.csv, and run svmlearn marks on that folder.`);
}

byId("save").addEventListener("click", save);
byId("hide").checked = Boolean(recall(HIDING));
byId("hide").addEventListener("change", () => {
  remember(HIDING, byId("hide").checked);
  arrange();
});
addEventListener("storage", () => {
  // The same page is open in another tab.
  if (!isAtRisk) for (const card of cards) card.load();
  count();
});
addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());
arrange();
count();
