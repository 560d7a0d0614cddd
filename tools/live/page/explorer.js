// Replaces a still picture by its explorer: the notebook's canvas, answered by the page's worker.
import { make, mount } from "../../../svmlearn/explorers/browser/canvas.js";
import { Controls } from "./controls.js";
import { extendPlayground, linkedState } from "./playground.js";
import { ask, loading, ready } from "./python.js";

const PAGE = { silent: "Still computing…", watch: () => ({ asleep: () => false }) };
const PLAYGROUND_PATIENCE_MS = 10_000; // A reader's own data can make a fit take minutes.
let explorers = 0;

// The worker does one thing at a time, so an explorer is opened only when the reader comes near.
function nearlyInView(box) {
  return new Promise((resolve) => {
    const watch = (entries) => entries.some((entry) => entry.isIntersecting) && resolve();
    new IntersectionObserver(watch, { rootMargin: "150% 0%" }).observe(box);
  });
}

// The part of a Jupyter widget's model that the canvas uses. `answer` gets each message.
function modelOf(answer) {
  const [values, events] = [{}, new EventTarget()];
  return {
    get: (name) => values[name],
    on: (type, handle) => events.addEventListener(type, handle),
    set(changes) {
      Object.assign(values, changes);
      for (const name of Object.keys(changes)) events.dispatchEvent(new Event(`change:${name}`));
    },
    send: answer,
  };
}

export async function bringToLife(box) {
  const number = ++explorers;
  const status = box.querySelector(".svm-status");
  const bar = make(status, "progress", "", { ariaLabel: "Loading the explorer" });
  const words = make(status, "span", "", { textContent: "Loading Python for the explorer…" });
  box.dataset.state = "loading";
  loading.addEventListener("progress", ({ detail }) => {
    if (detail < 1) bar.value = detail;
    else {
      bar.removeAttribute("value");
      words.textContent = "Starting the explorer…";
    }
  });
  await Promise.all([ready, nearlyInView(box)]);

  const { explorer, preset } = box.dataset;
  const isPlayground = explorer === "Playground";
  const options = isPlayground
    ? { link: linkedState() }
    : { preset, hide_answer: "hideAnswer" in box.dataset };
  const patience = isPlayground ? PLAYGROUND_PATIENCE_MS : undefined;
  const first = await ask(number, { kind: "open", explorer, ...options }, patience);

  const show = ({ frame, readout, alt, title }) =>
    model.set({ alt, title, readout, frame: JSON.stringify(frame) });
  const model = modelOf(async ({ token, ...message }) => {
    if (message.kind === "add") message.label = controls.label;
    const state = await ask(number, message, patience).catch(({ message: error }) => ({ error }));
    status.textContent = state.error ? `${state.error}. Press Reset to go on.` : "";
    if (!state.error) show(state);
    model.set({ answered: token });
    if (state.error) return;
    controls.show(state, !busy());
    extension?.(state);
  });
  show(first);
  const live = make(box, "div", "svm-live");
  const { send, busy } = mount(make(live, "div", ""), model, PAGE);
  const controls = new Controls(live, send);
  const extension = isPlayground ? extendPlayground(send) : null;
  controls.show(first, true);
  extension?.(first);
  status.textContent = "";
  box.dataset.state = "live";
}
