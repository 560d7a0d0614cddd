// Draws one mark of a scene on a canvas. Looks have Matplotlib's names, and its sizes in points.
export const UNITS = 10000; // across a panel
export const POINT = 100 / 72; // in CSS pixels
export const INK = "#222222";
const DASHES = { "--": [3.7, 1.6], "-.": [6.4, 1.6, 1, 1.6], ":": [1, 1.65] };
const [A, D] = [0.75, Math.SQRT1_2];
// The outlines of markers one unit wide, as x, y, x, y, … with y downwards. 4 to 7 are arrowheads.
const FILLED = {
  "^": [0, -0.5, 0.5, 0.5, -0.5, 0.5],
  v: [0, 0.5, 0.5, -0.5, -0.5, -0.5],
  s: [-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5],
  D: [0, -D, D, 0, 0, D, -D, 0],
  X: [0, -1, 1, -2, 2, -1, 1, 0, 2, 1, 1, 2, 0, 1, -1, 2, -2, 1, -1, 0, -2, -1, -1, -2].map(
    (quarters) => quarters / 4,
  ),
};
const STROKED = {
  x: [-0.5, -0.5, 0.5, 0.5, 0, 0, -0.5, 0.5, 0.5, -0.5],
  "+": [-0.5, 0, 0.5, 0, 0, 0, 0, -0.5, 0, 0.5],
  "|": [0, -0.5, 0, 0.5],
  _: [-0.5, 0, 0.5, 0],
  4: [A, -0.5, 0, 0, A, 0.5],
  5: [-A, -0.5, 0, 0, -A, 0.5],
  6: [-0.5, A, 0, 0, 0.5, A],
  7: [-0.5, -A, 0, 0, 0.5, -A],
};

export function pairs(flat) {
  return Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
}

export function toPixels(box, [x, y]) {
  return [box.left + (x / UNITS) * box.width, box.top + (1 - y / UNITS) * box.height];
}

export function setFont(pen, points, weight = "normal") {
  pen.font = `${weight} ${points * POINT}px system-ui, sans-serif`;
}

export function write(pen, words, x, y, { size, color = INK, weight, ha = "center", va }) {
  const lines = words.split("\n");
  const leading = 1.2 * size * POINT;
  const first = y + leading * (0.5 - lines.length * ({ top: 0, bottom: 1 }[va] ?? 0.5));
  setFont(pen, size, weight);
  Object.assign(pen, { fillStyle: color, textAlign: ha, textBaseline: "middle" });
  for (const [i, line] of lines.entries()) pen.fillText(line, x, first + i * leading);
}

export const hasStroke = (look) => !["none", ""].includes(look.linestyle);

export function drawLine(pen, places, look, lifts = []) {
  if (hasStroke(look)) {
    const width = look.linewidth * POINT;
    const dashes = DASHES[look.linestyle] ?? [];
    trace(pen, places, lifts);
    pen.setLineDash(dashes.map((length) => length * width));
    pen.lineCap = dashes.length || look.solid_capstyle === "butt" ? "butt" : "square";
    pen.lineJoin = look.solid_joinstyle ?? "round";
    ink(pen, "none", look.color, width, look.alpha);
    pen.setLineDash([]);
  }
  if (!look.marker || look.marker === "none") return;
  const size = look.markersize * POINT;
  const outline = FILLED[look.marker] ?? STROKED[look.marker];
  const corners = outline && pairs(outline);
  const face = look.marker in STROKED ? "none" : (look.mfc ?? look.color);
  Object.assign(pen, { lineCap: "butt", lineJoin: "miter" });
  for (let i = 0; i < places.length; i += look.markevery ?? 1) {
    const [x, y] = places[i];
    pen.beginPath();
    if (corners) for (const [right, down] of corners) pen.lineTo(x + size * right, y + size * down);
    else pen.arc(x, y, size / 2, 0, 2 * Math.PI);
    if (look.marker in FILLED) pen.closePath();
    ink(pen, face, look.mec ?? look.color, (look.mew ?? 1) * POINT, look.alpha);
  }
}

export const DRAW = {
  line: (pen, places, { look, lifts }) => drawLine(pen, places, look, lifts),
  text: (pen, [[x, y]], { look, content }) => write(pen, content, x, y, look),

  area(pen, places, { look, lifts }) {
    trace(pen, places, lifts, true);
    const edge = look.edgecolor ?? look.color ?? INK;
    pen.lineJoin = "round";
    ink(pen, look.facecolor ?? look.color ?? INK, edge, look.linewidth * POINT, look.alpha);
  },

  image(pen, _, { look, content }, box) {
    const [height, width] = content.shape;
    const ramp = new OffscreenCanvas(256, 1).getContext("2d", { willReadFrequently: true });
    const gradient = ramp.createLinearGradient(0, 0, 256, 0);
    for (const [i, colour] of look.cmap.entries()) {
      gradient.addColorStop(i / (look.cmap.length - 1), colour);
    }
    ramp.fillStyle = gradient;
    ramp.fillRect(0, 0, 256, 1);
    const palette = new Uint32Array(ramp.getImageData(0, 0, 256, 1).data.buffer);
    const cells = Uint32Array.from(atob(content.levels), (level) => palette[level.charCodeAt(0)]);
    const small = new OffscreenCanvas(width, height);
    const pixels = new ImageData(new Uint8ClampedArray(cells.buffer), width);
    small.getContext("2d").putImageData(pixels, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(small, box.left, box.top, box.width, box.height);
  },

  notice(pen, _, { look, content }, box) {
    const lines = content.split("\n");
    const [x, y] = toPixels(box, [UNITS / 2, 0.96 * UNITS]);
    setFont(pen, look.size);
    const width = Math.max(...lines.map((line) => pen.measureText(line).width));
    const height = 1.2 * look.size * POINT * lines.length;
    pen.beginPath();
    pen.roundRect(x - width / 2 - 6, y - 4, width + 12, height + 8, 5);
    ink(pen, "white", "#D55E00", POINT, 0.92);
    write(pen, content, x, y, { size: look.size, va: "top" });
  },
};

function trace(pen, places, lifts, closed = false) {
  const starts = [0, ...lifts, places.length];
  pen.beginPath();
  for (let part = 1; part < starts.length; part++) {
    const stroke = places.slice(starts[part - 1], starts[part]);
    if (stroke.length) pen.moveTo(...stroke[0]);
    for (const place of stroke) pen.lineTo(...place);
    if (closed) pen.closePath();
  }
}

// Fills and strokes the current path. A colour is a name, or a name and its opacity.
function ink(pen, face, edge, width, alpha = 1) {
  const use = (style, colour) => {
    const [name, opacity = 1] = [colour].flat();
    Object.assign(pen, { [style]: name, globalAlpha: alpha * opacity });
    return name !== "none";
  };
  if (use("fillStyle", face)) pen.fill();
  pen.lineWidth = width;
  if (width > 0 && use("strokeStyle", edge)) pen.stroke();
  pen.globalAlpha = 1;
}
