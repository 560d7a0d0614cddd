// What an explorer has to know about the notebook and the kernel around it.
const PATIENCE_MS = 1500;
const SETTLING_MS = 1500;
const WAKE = "To wake it, run the notebook's first code cell, then this cell.";
const ASLEEP = `This explorer is asleep, because its kernel has restarted or stopped. ${WAKE}`;
const SILENT = `This explorer is waiting for its kernel. If no cell is running, it is asleep. ${WAKE}`;

// Sends edits one at a time, and of a drag only the latest place, so that it never lags behind.
export function connect(model, { idle, warn }) {
  const queue = [];
  let token = null;
  let timer = null;

  function sendNext() {
    token = queue.length ? Math.random().toString(36) : null;
    if (!token) return idle();
    try {
      model.send({ ...queue.shift(), token });
    } catch {
      warn(ASLEEP);
    }
  }

  function send(message) {
    const last = queue.at(-1);
    if (message.kind === "move" && !message.fresh && last?.kind === "move") last.at = message.at;
    else queue.push(message);
    if (!token) sendNext();
    expectAnswer();
  }

  // Not every input changes the picture, so silence alone proves nothing: ask first.
  function expectAnswer() {
    timer ??= setTimeout(() => {
      if (!token) send({ kind: "ping" });
      timer = setTimeout(() => warn(SILENT), PATIENCE_MS);
    }, PATIENCE_MS);
  }

  function heard() {
    clearTimeout(timer);
    timer = null;
    warn("");
  }

  model.on("change:frame", heard);
  model.on("change:answered", () => {
    heard();
    if (model.get("answered") === token) sendNext();
    if (token) expectAnswer();
  });
  return { send, expectAnswer, busy: () => token !== null };
}

// `signal` ends the watch.
export function watchNotebook(el, { expectAnswer, warn, signal }) {
  const box = () => el.closest(".svm-live");
  const on = (types, handle) => {
    for (const type of types) document.addEventListener(type, handle, { capture: true, signal });
  };

  on(["pointerdown", "keydown", "change"], ({ type, target }) => {
    if (!box()?.contains(target)) return;
    if (!el.contains(target)) expectAnswer();
    // The kernel stops Play too, but by then one more step may be on its way.
    if (type !== "keydown" && target.closest(".svm-restart")) {
      box().querySelector(".widget-play .fa-pause")?.closest("button").click();
    }
  });

  // ipywidgets marks the box when the kernel restarts. There is no box until `el` is on the page.
  const asleep = () => box()?.classList.contains("jupyter-widgets-disconnected") ?? false;
  const marking = new MutationObserver(() => {
    warn(asleep() ? ASLEEP : "");
    for (const row of box()?.children ?? []) row.inert = row !== el && asleep();
  });
  const arrival = new ResizeObserver(() => {
    if (box()) marking.observe(box(), { attributeFilter: ["class"] });
  });
  arrival.observe(el);
  signal.addEventListener("abort", () => {
    marking.disconnect();
    arrival.disconnect();
  });

  // Shift+Enter scrolls to the next cell while this output is still empty or growing.
  let until = performance.now() + SETTLING_MS;
  on(["wheel", "touchstart", "pointerdown", "keydown"], () => {
    until = 0;
  });
  function keepInView() {
    if (performance.now() > until) return;
    const cell = el.closest(".jp-Cell");
    const justRun = [cell, cell?.nextElementSibling].some((c) => c?.matches(".jp-mod-active"));
    if (justRun) box()?.scrollIntoView({ block: "nearest", behavior: "instant" });
    requestAnimationFrame(keepInView);
  }
  keepInView();
  return { asleep };
}
