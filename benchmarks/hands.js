// Works a notebook cell's controls from inside the page, so that no driver competes for a core.
const nextFrame = () => new Promise(requestAnimationFrame);
const cellAt = (index) => jupyterapp.shell.currentWidget.content.widgets[index].node;

// This changes with each picture that comes from the kernel, not with a point drawn ahead of it.
const shown = (cell) =>
  cell.querySelector(".svm-stage canvas")?.dataset.frame ??
  cell.querySelector(".widget-output img")?.src;

function fire(target, type, [clientX, clientY], buttons = 1) {
  const mouse = { pointerId: 1, pointerType: "mouse", isPrimary: true, bubbles: true };
  target.dispatchEvent(new PointerEvent(type, { ...mouse, clientX, clientY, buttons }));
}

// Calls `count` when the kernel has drawn a slider's new value and sends nothing, because the picture
// came out the same. Returns the function that ends the watch.
function onSamePicture(count) {
  const { iopubMessage } = jupyterapp.shell.currentWidget.sessionContext;
  let unchanged = false;
  function hear(_, { header, content }) {
    const state = content.data?.state ?? {};
    if (content.data?.method === "echo_update" && "value" in state) unchanged = true;
    if ("frame" in state || header.msg_type === "display_data") unchanged = false;
    if (content.execution_state !== "idle" || !unchanged) return;
    unchanged = false;
    count();
  }
  iopubMessage.connect(hear);
  return () => iopubMessage.disconnect(hear);
}

// Calls `move` at each refresh of the screen, and counts the refreshes that bring an answer.
async function rate(cell, duration, move) {
  let [pictures, last, same] = [0, shown(cell), false];
  const stop = onSamePicture(() => {
    same = true;
  });
  const start = performance.now();
  for (let tick = 1; performance.now() - start < duration; tick++) {
    move(tick);
    await nextFrame();
    const now = shown(cell) ?? last;
    if (now !== last || same) [pictures, last, same] = [pictures + 1, now, false];
  }
  stop();
  return (1000 * pictures) / (performance.now() - start);
}

// Back and forth over the slider's whole length, by at least one step at each refresh.
async function dragSlider(index, duration, slider, steps) {
  const cell = cellAt(index);
  const handle = cell.querySelectorAll(".noUi-handle")[slider];
  const track = handle.closest(".noUi-base").getBoundingClientRect();
  const grip = handle.getBoundingClientRect();
  const ticks = Math.min(steps, 60);
  fire(handle, "mousedown", [grip.left + grip.width / 2, grip.top]);
  const result = await rate(cell, duration, (tick) => {
    const share = 1 - Math.abs(((tick / ticks) % 2) - 1);
    fire(handle, "mousemove", [track.left + share * track.width, grip.top]);
  });
  fire(handle, "mouseup", [0, 0], 0);
  return result;
}

// Takes the first point that it finds, and leads it round a circle through both classes.
async function dragPoint(index, duration) {
  const cell = cellAt(index);
  const canvas = cell.querySelector(".svm-stage canvas");
  const { left, top, height } = canvas.getBoundingClientRect();
  let at;
  for (let k = 0; canvas.style.cursor !== "grab"; k++) {
    if (k > 10000) throw new Error("there is no point to drag");
    at = [left + 5 * Math.floor(k / 50), top + (height * (k % 50)) / 50];
    fire(canvas, "pointermove", at, 0);
  }
  fire(canvas, "pointerdown", at);
  const result = await rate(cell, duration, (tick) => {
    const [x, y] = [Math.cos(tick / 20), Math.sin(tick / 20)];
    fire(canvas, "pointermove", [at[0] + 110 - 110 * x, top + height * (0.4 + 0.25 * y)]);
  });
  fire(canvas, "pointerup", at, 0);
  return result;
}

// Milliseconds from one step of the first slider, or menu, to the refresh that paints its picture.
async function step(index, forwards) {
  const cell = cellAt(index);
  const [before, handle] = [shown(cell), cell.querySelector(".noUi-handle")];
  const changed = new Promise((resolve, reject) => {
    setTimeout(reject, 10000, new Error("the picture did not change"));
    const observer = new MutationObserver(() => {
      if ((shown(cell) ?? before) !== before) resolve(observer.disconnect());
    });
    observer.observe(cell, { subtree: true, childList: true, attributes: true });
  });
  const start = performance.now();
  if (handle) {
    const key = forwards ? "ArrowRight" : "ArrowLeft";
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  } else {
    const menu = cell.querySelector("select");
    menu.selectedIndex = 1 - menu.selectedIndex;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
  await changed;
  // A canvas is marked as it is painted. An image is painted at the next refresh.
  if (!cell.querySelector(".svm-stage")) await nextFrame();
  return performance.now() - start;
}

globalThis.hands = { dragSlider, dragPoint, step };
