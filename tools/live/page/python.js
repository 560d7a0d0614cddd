// The page's one worker, which all its explorers share.
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const waiting = new Map();
let tickets = 0;

// "progress" events have the share of the download as their detail.
export const loading = new EventTarget();

export const ready = new Promise((resolve, reject) => {
  worker.addEventListener("error", () =>
    reject(new Error("this browser could not start a worker")),
  );
  worker.addEventListener("message", ({ data }) => {
    if (data.ticket) waiting.get(data.ticket)(data);
    else if (data.failure) reject(new Error(data.failure));
    else if (data.ready) resolve();
    else loading.dispatchEvent(new CustomEvent("progress", { detail: data.loaded }));
  });
});

// The state of explorer `number` after this message. Python is interrupted after `patience` ms.
export async function ask(number, message, patience) {
  const ticket = ++tickets;
  const answered = new Promise((resolve) => waiting.set(ticket, resolve));
  worker.postMessage({ ticket, number, message, patience });
  const { answer, failure } = await answered;
  waiting.delete(ticket);
  if (failure) throw new Error(`Python stopped with an error (${failure})`);
  return JSON.parse(answer);
}
