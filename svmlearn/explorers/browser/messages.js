// The line to the Python process, which is a kernel in Jupyter and a worker on a web page.
const PATIENCE_MS = 1500;

// Sends edits one at a time, and of a drag only the latest place, so that it never lags behind.
export function connect(model, { idle, warn, gone, silent }) {
  const queue = [];
  let token = null;
  let timer = null;

  function sendNext() {
    token = queue.length ? Math.random().toString(36) : null;
    if (!token) return idle();
    try {
      model.send({ ...queue.shift(), token });
    } catch {
      warn(gone);
    }
  }

  function send(message) {
    const last = queue.at(-1);
    const continues = message.fresh === false && last?.kind === message.kind;
    if (continues && last.name === message.name)
      Object.assign(last, message, { fresh: last.fresh });
    else queue.push(message);
    if (!token) sendNext();
    expectAnswer();
  }

  // Not every input changes the picture, so silence alone proves nothing: ask first.
  function expectAnswer() {
    timer ??= setTimeout(() => {
      if (!token) send({ kind: "ping" });
      timer = setTimeout(() => warn(silent), PATIENCE_MS);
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
