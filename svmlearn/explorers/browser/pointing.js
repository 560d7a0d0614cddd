// Turns the mouse, fingers and keys into a highlighted sample, and into edits of the points.
import { pairs, toPixels, UNITS } from "./marks.js";

const REACH = { mouse: 10, pen: 14, touch: 22 }; // how near to a sample counts, in CSS pixels
const SLIP = { mouse: 3, pen: 5, touch: 8 }; // how far a click may stray
const DOUBLE_CLICK_MS = 500;
const KEY_STEP = UNITS / 100;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const onChart = (at) => at.map((units) => Math.min(Math.max(units, 0), UNITS));

// Every place where a sample is drawn. Those with `handle` can be moved.
export function spotsOf(frame) {
  const spots = pairs(frame.handles ?? []).map((at, row) => ({ row, at, panel: 0, handle: true }));
  for (const [panel, { marks }] of (frame.panels ?? []).entries()) {
    for (const { rows, at, look } of marks) {
      if (!rows || !frame.notes.length || (panel === 0 && frame.handles)) continue;
      const hidden = look.marker === "none";
      spots.push(...pairs(at).map((place, i) => ({ row: rows[i], at: place, panel, hidden })));
    }
  }
  return spots;
}

// `state` has the frame, its layout and spots; this sets its `pointed`, `selected` and `held`.
export function listen(canvas, state, { send, repaint }) {
  let press = null;
  let lastClick = null;

  function pixelOf(event) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const scale = state.layout.width / width;
    return [(event.clientX - left) * scale, (event.clientY - top) * scale];
  }

  function unitsOf([x, y]) {
    const { left, top, width, height } = state.layout.boxes[0];
    return [(UNITS * (x - left)) / width, UNITS * (1 - (y - top) / height)];
  }

  function spotNear(event) {
    const pixel = pixelOf(event);
    let [nearest, least] = [null, REACH[event.pointerType] ?? REACH.mouse];
    for (const spot of state.spots) {
      const away = distance(toPixels(state.layout.boxes[spot.panel], spot.at), pixel);
      if (away <= least && !spot.hidden) [nearest, least] = [spot, away];
    }
    return nearest;
  }

  function move(row, at, fresh) {
    state.held = { row, at: onChart(at) };
    send({ kind: "move", row, at: state.held.at.map((units) => units / UNITS), fresh });
  }

  function add(at) {
    send({ kind: "add", at: at.map((units) => units / UNITS) });
  }

  function remove(row) {
    state.selected = state.pointed = state.held = null;
    send({ kind: "remove", row });
  }

  function click(event) {
    const { pixel, spot } = press;
    const soon = lastClick && event.timeStamp - lastClick.time < DOUBLE_CLICK_MS;
    const again = soon && distance(pixel, lastClick.pixel) <= 2 * SLIP[event.pointerType];
    const at = unitsOf(pixel);
    // A double click on an empty place adds one point, and does not remove it again.
    if (again && spot?.handle && lastClick.spot) remove(spot.row);
    else if (!again && !spot && state.frame.handles && distance(at, onChart(at)) === 0) add(at);
    lastClick = { pixel, spot: again ? null : spot, time: event.timeStamp };
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary || !state.layout) return;
    press = { pixel: pixelOf(event), spot: spotNear(event), moved: false };
    state.selected = press.spot;
    if (press.spot?.handle) canvas.setPointerCapture(event.pointerId);
    repaint();
  });

  // Only a finger that lands on a point holds the page still. Any other swipe scrolls.
  canvas.addEventListener("touchstart", (event) => press?.spot?.handle && event.preventDefault(), {
    passive: false,
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!state.layout || !event.isPrimary) return;
    if (press && event.buttons) {
      const [pixel, fresh] = [pixelOf(event), !press.moved];
      press.moved ||= distance(pixel, press.pixel) > SLIP[event.pointerType];
      if (!press.moved || !press.spot?.handle) return;
      state.dragging = true;
      move(press.spot.row, unitsOf(pixel), fresh);
    } else {
      const spot = spotNear(event);
      canvas.style.cursor = spot?.handle ? "grab" : state.frame.handles ? "crosshair" : "";
      if (spot === state.pointed) return;
      state.pointed = spot;
    }
    repaint();
  });

  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      if (!event.isPrimary) return;
      if (press && !press.moved && type === "pointerup") click(event);
      [press, state.dragging] = [null, false];
      repaint();
    });
  }

  canvas.addEventListener("pointerleave", () => {
    state.pointed = null;
    repaint();
  });

  canvas.addEventListener("blur", () => {
    state.selected = null;
    repaint();
  });

  // The arrows go through the samples in order along one axis, so that each can be reached.
  function selectNext([axis, direction]) {
    const visible = state.spots.filter((spot) => !spot.hidden);
    const once = new Map(visible.reverse().map((spot) => [spot.row, spot]));
    const order = [...once.values()].sort(
      (a, b) => direction * (a.panel - b.panel || a.at[axis] - b.at[axis] || a.row - b.row),
    );
    const now = order.findIndex((spot) => spot.row === state.selected?.row);
    state.selected = order[(now + 1) % order.length] ?? null;
  }

  function obey({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
    const { handles } = state.frame;
    const row = state.selected?.handle ? state.selected.row : null;
    const at = row !== null && (state.held?.row === row ? state.held.at : pairs(handles)[row]);
    const [arrow, letter] = [ARROWS[key], key.toLowerCase()];
    if (ctrlKey || metaKey || altKey) {
      if (!handles || letter !== "z" || shiftKey || altKey) return false;
      state.selected = null;
      send({ kind: "undo" });
    } else if (arrow && shiftKey && handles) {
      const step = (units, axis) => units + (axis === arrow[0] ? arrow[1] * KEY_STEP : 0);
      if (at) move(row, at.map(step), !repeat);
    } else if (arrow && (handles || state.spots.length)) {
      selectNext(arrow);
    } else if (letter === "a" && handles) {
      const place = at ? onChart(at.map((units) => units + 3 * KEY_STEP)) : [UNITS / 2, UNITS / 2];
      state.selected = { row: handles.length / 2, panel: 0, handle: true };
      state.held = { row: state.selected.row, at: place };
      add(place);
    } else if (["Delete", "Backspace"].includes(key) && handles) {
      if (at) remove(row);
    } else if (key === "Escape" && state.selected) {
      state.selected = null;
    } else return false;
    return true;
  }

  canvas.addEventListener("keydown", (event) => {
    if (!state.layout || !obey(event)) return;
    // Jupyter has its own uses for these keys.
    event.preventDefault();
    event.stopPropagation();
    state.pointed = null;
    repaint();
  });
}
