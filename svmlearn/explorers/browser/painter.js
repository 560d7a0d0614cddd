// Lays a frame out and paints it: the panels with their axes, and the legend under them.
import { DRAW, drawLine, hasStroke, pairs, setFont, toPixels, UNITS, write } from "./marks.js";

export const FULL_WIDTH = 900;
const HEIGHT = 370;
const NARROWEST = 210; // Panels with less room than this stand one above another.
const [LABEL, LEGEND, TICK] = [12, 11, 10]; // font sizes
const [PAD, LINE, TICK_LENGTH, SIGN] = [8, 22, 5, 24];

// Where everything goes, in CSS pixels. A frame is a scene, or a finished picture.
export function layOut(pen, frame, width) {
  if (frame.picture) {
    const height = (width * HEIGHT) / FULL_WIDTH;
    const [left, bottom, across, up] = frame.box;
    const box = { left: left * width, top: (1 - bottom - up) * height };
    return { width, height, boxes: [{ ...box, width: across * width, height: up * height }] };
  }
  const legend = legendRows(pen, frame.legend, width);
  const below = legend.length * LINE + PAD / 2;
  const stacked = frame.panels.length > 1 && width < NARROWEST * frame.panels.length;
  const rows = stacked ? frame.panels.map((panel) => [panel]) : [frame.panels];
  const boxes = [];
  let top = 0;
  for (const row of rows) {
    const room = stacked ? Math.min(0.85 * width, HEIGHT - LINE) : HEIGHT - below;
    boxes.push(...rowOfPanels(pen, row, width, top, room));
    top += room;
  }
  return { width, height: top + below, boxes, legend, legendTop: top, stacked };
}

// `held` is a sample that the reader is moving: it is drawn there before the kernel has answered.
export function paint(pen, frame, layout, held) {
  pen.fillStyle = "white";
  pen.fillRect(0, 0, layout.width, layout.height);
  if (frame.picture) return pen.drawImage(frame.bitmap, 0, 0, layout.width, layout.height);
  for (const [index, panel] of frame.panels.entries()) {
    const box = layout.boxes[index];
    for (const mark of panel.marks) {
      const at = pairs(mark.at);
      if (index === 0 && held && mark.rows?.includes(held.row)) {
        at[mark.rows.indexOf(held.row)] = held.at;
      }
      pen.save();
      if (mark.kind === "area" || (mark.kind === "line" && hasStroke(mark.look))) {
        pen.beginPath();
        pen.rect(box.left, box.top, box.width, box.height);
        pen.clip();
      }
      const places = at.map((place) => toPixels(box, place));
      DRAW[mark.kind](pen, places, mark, box);
      pen.restore();
    }
    drawAxes(pen, panel, box);
  }
  drawLegend(pen, layout);
}

function rowOfPanels(pen, panels, width, top, room) {
  setFont(pen, TICK);
  const widest = (ticks) => Math.max(0, ...ticks.map((tick) => pen.measureText(tick).width));
  const ticksWide = panels.map(({ y }) => (y.ticks.length ? widest(y.ticks) + 2 * TICK_LENGTH : 0));
  const lefts = panels.map(({ y }, i) => PAD + ticksWide[i] + (y.label ? LINE : 0));
  const rights = panels.map(({ x }) => Math.max(PAD, widest(x.ticks.slice(-1)) / 2 + 2));
  const above = PAD + (panels.some(({ title }) => title) ? LINE : 0);
  const under = ({ x }) => PAD / 2 + (x.ticks.length ? LINE : 0) + (x.label ? LINE : 0);
  const height = room - above - Math.max(...panels.map(under));
  const sum = (numbers) => numbers.reduce((total, number) => total + number);
  const spare = width - sum(lefts) - sum(rights);
  const unit = spare / sum(panels.map((panel) => panel.width));
  const widths = panels.map((p) => Math.min(unit * p.width, p.shape ? p.shape * height : Infinity));
  let left = (spare - sum(widths)) / 2;
  return panels.map((panel, i) => {
    const box = { left: left + lefts[i], width: widths[i], ticksWide: ticksWide[i] };
    box.height = panel.shape ? box.width / panel.shape : height;
    box.top = top + above + (height - box.height) / 2;
    left += lefts[i] + widths[i] + rights[i];
    return box;
  });
}

function drawAxes(pen, { x, y, title }, box) {
  const [middle, centre] = toPixels(box, [UNITS / 2, UNITS / 2]);
  const bottom = box.top + box.height;
  const inside = (at) => at >= 0 && at <= UNITS;
  pen.beginPath();
  pen.rect(box.left, box.top, box.width, box.height);
  for (const [i, at] of x.at.entries()) {
    if (!inside(at)) continue;
    const [across] = toPixels(box, [at, 0]);
    pen.moveTo(across, bottom);
    pen.lineTo(across, bottom + TICK_LENGTH);
    write(pen, x.ticks[i], across, bottom + TICK_LENGTH + 2, { size: TICK, va: "top" });
  }
  for (const [i, at] of y.at.entries()) {
    if (!inside(at)) continue;
    const [, down] = toPixels(box, [0, at]);
    pen.moveTo(box.left, down);
    pen.lineTo(box.left - TICK_LENGTH, down);
    write(pen, y.ticks[i], box.left - TICK_LENGTH - 3, down, { size: TICK, ha: "right" });
  }
  Object.assign(pen, { strokeStyle: "#777777", lineWidth: 1, lineCap: "butt", lineJoin: "miter" });
  pen.stroke();
  write(pen, title, middle, box.top - 4, { size: LABEL, va: "bottom" });
  write(pen, x.label, middle, bottom + (x.ticks.length ? LINE : 0) + 4, { size: LABEL, va: "top" });
  pen.save();
  pen.translate(box.left - box.ticksWide - 3, centre);
  pen.rotate(-Math.PI / 2);
  write(pen, y.label, 0, 0, { size: LABEL, va: "bottom" });
  pen.restore();
}

function legendRows(pen, entries, width) {
  setFont(pen, LEGEND);
  const rows = [];
  for (const [name, look] of entries) {
    const entry = { name, look, width: SIGN + 3 * PAD + pen.measureText(name).width };
    if (!rows.length || rows.at(-1).width + entry.width > width)
      rows.push({ width: 0, entries: [] });
    rows.at(-1).entries.push(entry);
    rows.at(-1).width += entry.width;
  }
  return rows;
}

function drawLegend(pen, { legend, legendTop, width }) {
  for (const [i, row] of legend.entries()) {
    const y = legendTop + (i + 0.5) * LINE;
    let x = (width - row.width) / 2 + PAD;
    for (const { name, look, width } of row.entries) {
      drawLine(pen, pairs([x, y, x + SIGN, y]), { ...look, marker: "none" });
      drawLine(pen, [[x + SIGN / 2, y]], { ...look, linestyle: "none" });
      write(pen, name, x + SIGN + PAD, y, { size: LEGEND, ha: "left" });
      x += width;
    }
  }
}
