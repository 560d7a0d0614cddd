// The widget: a canvas with a note on the sample that is pointed at, a read-out and three buttons.
import { drawLine, toPixels } from "./marks.js";
import { connect } from "./messages.js";
import { NOTEBOOK } from "./notebook.js";
import { FULL_WIDTH, layOut, paint } from "./painter.js";
import { listen, spotsOf } from "./pointing.js";

const SAVED_SCALE = 2;
const HALO = { marker: "o", markersize: 17, linestyle: "none", mfc: "none" };
const HINTS = {
  mouse: [
    "Point at a sample for its values.",
    "Drag a point; click to add one; double-click to remove one.",
  ],
  touch: [
    "Tap a sample for its values.",
    "Drag a point; tap to add one; double-tap to remove one.",
  ],
  keys: [
    "The arrow keys select a sample.",
    "Arrows select; Shift+arrows move; A adds; Delete removes; Ctrl+Z undoes.",
  ],
};

export function make(parent, tag, className, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }, properties));
}

// `host` is like NOTEBOOK: it watches the explorer's surroundings, and has the words for a warning.
export function mount(el, model, host) {
  el.classList.add("svm-explorer");
  const stage = make(el, "div", "svm-stage");
  const canvas = make(stage, "canvas", "", { ariaLabel: model.get("alt"), role: "img" });
  const note = make(stage, "div", "svm-note", { role: "status" });
  const warning = make(stage, "div", "svm-asleep", { role: "alert" });
  const readout = make(el, "div", "svm-readout", { ariaLive: "polite" });
  const tools = make(el, "div", "svm-tools");
  const hint = make(tools, "span", "svm-hint");
  const button = (textContent, onclick) =>
    make(tools, "button", "jupyter-button", { textContent, onclick, type: "button" });
  const undo = button("Undo", () => edit("undo"));
  const clear = button("Clear points", () => edit("clear"));
  button("Save picture", save);

  const pen = canvas.getContext("2d");
  const state = { frame: null, layout: null, spots: [], pointed: null, selected: null, held: null };
  const ending = new AbortController();
  const kernel = connect(model, { ...host, idle: repaint, warn });
  const { asleep } = host.watch(el, { ...kernel, warn, signal: ending.signal });
  let [received, shown, scheduled, room] = [0, 0, false, FULL_WIDTH];

  function warn(words) {
    // A warning stays until the kernel is heard again.
    if (Boolean(words) === Boolean(warning.textContent)) return;
    warning.textContent = words;
    repaint();
  }

  function edit(kind) {
    state.selected = null;
    kernel.send({ kind });
  }

  async function receive() {
    const [ticket, frame] = [++received, JSON.parse(model.get("frame"))];
    if (frame.picture) {
      const bytes = Uint8Array.from(atob(frame.picture), (byte) => byte.charCodeAt(0));
      frame.bitmap = await createImageBitmap(new Blob([bytes], { type: "image/png" }));
    }
    if (ticket < shown) return;
    Object.assign(state, { frame, spots: spotsOf(frame) });
    shown = ticket;
    repaint();
  }

  function repaint() {
    if (scheduled || !state.frame) return;
    scheduled = true;
    requestAnimationFrame(() => {
      scheduled = false;
      if (!state.dragging && !kernel.busy() && shown === received) state.held = null;
      state.layout = layOut(pen, state.frame, room);
      canvas.style.width = `${state.layout.width}px`;
      const enlarged = Math.round(el.getBoundingClientRect().width) / el.offsetWidth || 1; // as on a slide
      paintOn(canvas, state.layout, devicePixelRatio * Math.max(enlarged, 1), state.held);
      highlight();
      describe();
      canvas.toggleAttribute("data-stacked", state.layout.stacked === true);
      canvas.dataset.frame = shown;
    });
  }

  function paintOn(target, layout, scale, held) {
    const [width, height] = [layout.width, layout.height].map((side) => Math.round(side * scale));
    if (target.width !== width || target.height !== height)
      Object.assign(target, { width, height });
    const context = target.getContext("2d");
    context.setTransform(scale, 0, 0, scale, 0, 0);
    paint(context, state.frame, layout, held);
  }

  function highlight() {
    const { frame, layout, held } = state;
    const chosen = state.dragging ? state.selected : (state.pointed ?? state.selected);
    const spots = state.spots.filter((spot) => spot.row === chosen?.row);
    const places = spots.map(({ panel, at, handle, row }) =>
      toPixels(layout.boxes[panel], handle && held?.row === row ? held.at : at),
    );
    drawLine(pen, places, { ...HALO, mec: "white", mew: 5 });
    drawLine(pen, places, { ...HALO, mec: "#A8538A", mew: 2.5 });
    const words = places.length ? (frame.notes?.[chosen.row] ?? `Row ${chosen.row}`) : "";
    const unbroken = words.replaceAll(" = ", "\u00a0=\u00a0");
    if (note.textContent !== unbroken) note.textContent = unbroken;
    if (!words) return;
    const here = spots.findIndex((spot) => spot.panel === chosen.panel);
    const [x, y] = places[Math.max(here, 0)];
    const [width, height] = [note.offsetWidth, note.offsetHeight];
    note.style.left = `${Math.max(0, Math.min(x - width / 2, layout.width - width))}px`;
    note.style.top = `${y > height + 30 ? y - height - 24 : y + 24}px`;
  }

  function describe() {
    const { handles, undoable } = state.frame;
    const usable = handles || state.spots.length;
    const finger = matchMedia("(pointer: coarse)").matches;
    const device = canvas.matches(":focus-visible") ? "keys" : finger ? "touch" : "mouse";
    const words = [model.get("readout"), usable ? HINTS[device][handles ? 1 : 0] : ""];
    for (const [i, part] of [readout, hint].entries()) {
      if (part.textContent !== words[i]) part.textContent = words[i];
    }
    if (usable && canvas.role === "img") {
      const ariaDescription = HINTS.keys[handles ? 1 : 0];
      Object.assign(canvas, { role: "application", tabIndex: 0, ariaDescription });
    }
    undo.hidden = clear.hidden = !handles;
    undo.disabled = !undoable || asleep();
    clear.disabled = !handles?.length || asleep();
  }

  function save() {
    const copy = document.createElement("canvas");
    paintOn(copy, layOut(pen, state.frame, FULL_WIDTH), state.frame.picture ? 1 : SAVED_SCALE);
    const link = { href: copy.toDataURL("image/png"), download: `${model.get("title")}.png` };
    Object.assign(document.createElement("a"), link).click();
  }

  listen(canvas, state, { send: kernel.send, repaint });
  canvas.addEventListener("focus", repaint);
  // Zooming changes the screen's density, and the window's size with it.
  addEventListener("resize", repaint, { signal: ending.signal });
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    room = Math.min(contentRect.width || room, FULL_WIDTH);
    repaint();
  });
  resizing.observe(el);
  model.on("change:frame", receive);
  model.on("change:readout", repaint);
  receive();
  ending.signal.addEventListener("abort", () => resizing.disconnect());
  return { ...kernel, end: () => ending.abort() };
}

export default { render: ({ model, el }) => mount(el, model, NOTEBOOK).end };
