// Shows the frames that the kernel sends, and reports the pointer as fractions of the picture.
function render({ model, el }) {
  el.classList.add("svm-explorer");
  const canvas = el.appendChild(document.createElement("canvas"));
  const readout = el.appendChild(document.createElement("div"));
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", model.get("alt"));
  readout.setAttribute("aria-live", "polite");

  let newest = 0;
  async function paint() {
    const ticket = ++newest;
    const bitmap = await createImageBitmap(new Blob([model.get("png")], { type: "image/png" }));
    if (ticket === newest) {
      canvas.width = bitmap.width;
      canvas.height = bitmap.height;
      canvas.getContext("2d").drawImage(bitmap, 0, 0);
      canvas.dataset.frame = ticket;
    }
    bitmap.close();
  }
  const describe = () => (readout.textContent = model.get("readout"));
  model.on("change:png", paint);
  model.on("change:readout", describe);
  describe();
  paint();
  if (!model.get("editable")) return;

  // One move is in flight at a time and only the latest waits, so a drag never lags behind.
  let dragging = false, inFlight = false, waiting = null;
  function report(kind, event) {
    const box = canvas.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const message = { kind, x, y: 1 - (event.clientY - box.top) / box.height };
    if (kind === "move" && inFlight) {
      waiting = message;
      return;
    }
    if (kind === "up" && waiting) model.send(waiting);
    waiting = null;
    inFlight = true;
    model.send(message);
  }
  model.on("msg:custom", () => {
    inFlight = waiting !== null;
    if (waiting) model.send(waiting);
    waiting = null;
  });

  canvas.classList.add("svm-editable");
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    dragging = true;
    canvas.setPointerCapture(event.pointerId);
    report("down", event);
  };
  canvas.onpointermove = (event) => dragging && report("move", event);
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (dragging) report("up", event);
    dragging = false;
  };
  canvas.ondblclick = (event) => report("remove", event);
}

export default { render };
