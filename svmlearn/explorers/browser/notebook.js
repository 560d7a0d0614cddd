// What an explorer has to know about the notebook and the kernel around it.
const SETTLING_MS = 1500;
const WAKE = "To wake it, run the notebook's first code cell, then this cell.";
const ASLEEP = `This explorer is asleep, because its kernel has restarted or stopped. ${WAKE}`;
const SILENT = `This explorer is waiting for its kernel. If no cell is running, it is asleep. ${WAKE}`;

// `signal` ends the watch.
function watchNotebook(el, { expectAnswer, warn, signal }) {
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

export const NOTEBOOK = { gone: ASLEEP, silent: SILENT, watch: watchNotebook };
