// An explorer's sliders and menus as plain HTML, which the worker describes after every message.
import { make } from "../../../svmlearn/explorers/browser/canvas.js";

const PLAY_MS = 450;
const PLAY = "▶\ufe0e"; // as text, and not as an emoji

export function fillMenu(select, options, index) {
  const shown = [...select.options].map(({ textContent }) => textContent);
  if (JSON.stringify(shown) !== JSON.stringify(options))
    select.replaceChildren(...options.map((text, value) => new Option(text, value)));
  select.selectedIndex = index;
}

function labelled(row, className, textContent) {
  const label = make(row, "label", className);
  make(label, "span", "", { textContent });
  return label;
}

function menu(row, label, onchange) {
  return make(labelled(row, "svm-menu", label), "select", "", { ariaLabel: label, onchange });
}

function button(row, textContent, onclick, ariaLabel = textContent) {
  return make(row, "button", "", { textContent, onclick, ariaLabel, title: ariaLabel });
}

// Buttons that step a slider, play it or rewind it. The result stops the playing.
function player(row, slider, set) {
  let timer = null;
  const group = make(row, "span", "svm-player");
  const goTo = (index) => {
    slider.value = index;
    set();
  };
  const atEnd = () => slider.value === slider.max;

  function play(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => (atEnd() ? play(false) : step(1)), PLAY_MS) : null;
    toggle.textContent = on ? "❚❚" : PLAY;
    toggle.ariaLabel = toggle.title = on ? "Pause" : "Play";
  }

  const step = (by) => goTo(slider.valueAsNumber + by);
  button(group, "‹", () => step(-1), "Step back");
  button(group, "›", () => step(1), "Step");
  const startOrStop = () => {
    if (!timer && atEnd()) goTo(0);
    play(!timer);
  };
  const toggle = button(group, PLAY, startOrStop, "Play");
  button(group, "Rewind", () => {
    play(false);
    goTo(0);
  });
  return () => play(false);
}

export class Controls {
  constructor(box, send) {
    Object.assign(this, { send, names: "", inputs: [], stops: [] });
    this.row = make(box, "div", "svm-controls");
    const common = make(box, "div", "svm-controls");
    this.presets = menu(common, "preset", () =>
      this.restart({ kind: "preset", preset: this.presets.selectedOptions[0].textContent }),
    );
    button(common, "Reset", () => this.restart({ kind: "reset" }));
    this.classes = menu(common, "add", null);
  }

  // The class of a new point.
  get label() {
    return this.classes.selectedIndex === 1 ? -1 : 1;
  }

  restart(message) {
    for (const stop of this.stops) stop();
    this.send(message);
  }

  // Until the last message is answered, an input shows the reader's hand and not an older state.
  show({ controls, presets, classes }, settled) {
    const names = controls.map(({ name }) => name).join();
    const fresh = names !== this.names;
    if (fresh) this.build(controls, names);
    for (const [i, { options, index, last, text, disabled }] of controls.entries()) {
      const input = this.inputs[i];
      input.disabled = Boolean(disabled);
      if (options) fillMenu(input, options, settled || fresh ? index : input.selectedIndex);
      else {
        Object.assign(input, { max: last, ariaValueText: text });
        input.nextElementSibling.textContent = text;
        if (settled || fresh) input.value = index;
      }
    }
    if (settled) fillMenu(this.presets, presets.options, presets.index);
    fillMenu(this.classes, classes, Math.max(this.classes.selectedIndex, 0));
    this.classes.parentElement.hidden = !classes.length;
  }

  build(controls, names) {
    const focused = this.row.contains(document.activeElement) && document.activeElement.name;
    this.row.replaceChildren();
    Object.assign(this, { names, stops: [] });
    this.inputs = controls.map(({ name, label, options, playable }) => {
      const set = () => this.send({ kind: "set", name, index: Number(input.value), fresh: false });
      const slider = { type: "range", min: 0, ariaLabel: label, oninput: set };
      const input = options
        ? menu(this.row, label, set)
        : make(labelled(this.row, "svm-slider", label), "input", "", slider);
      if (!options) make(input.parentElement, "span", "svm-value");
      if (playable) this.stops.push(player(this.row, input, set));
      if (name === focused) input.focus();
      return Object.assign(input, { name });
    });
  }
}
