// Runs Python off the page's thread. The page gets {loaded} while it starts, then {failure} or answers.
const FOLDER = new URL("../../../", import.meta.url);
const plainFetch = fetch;
const fail = (failure) => postMessage({ failure });
let loaded = 0;
let deadline = Infinity;

// Pyodide reports no progress, and it waits for ever if a download fails. So we watch its downloads.
async function watchedFetch(address, options) {
  const lost = () => fail(`${String(address).split("/").at(-1)} could not be downloaded`);
  const response = await plainFetch(address, options).catch(lost);
  if (!response?.ok) return new Promise(lost);
  const write = (bytes) => {
    loaded += bytes.length;
    size.then((all) => postMessage({ loaded: Math.min(loaded / all, 1) }));
  };
  response.clone().body.pipeTo(new WritableStream({ write })).catch(lost);
  return response;
}

// It also waits for ever if the browser cannot compile it.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parts) =>
  instantiate(...parts).catch(({ message }) => {
    fail(`this browser could not start Python (${message})`);
    return new Promise(() => {});
  });

async function start() {
  globalThis.fetch = watchedFetch;
  const files = fetch(new URL("python.zip", FOLDER)).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", FOLDER));
  const python = await loadPyodide();
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await files, "zip", { extractDir });
  // Python looks here between its steps, and the number 2 acts like Ctrl-C.
  python.setInterruptBuffer({
    get 0() {
      if (performance.now() < deadline) return 0;
      deadline = Infinity;
      return 2;
    },
    set 0(_) {},
  });
  return python.pyimport("tools.live.worker").answer;
}

const lastLine = ({ message }) => message.trim().split("\n").at(-1);
const size = plainFetch(new URL("size.json", FOLDER)).then((response) => response.json());
const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => fail(`Python could not start (${lastLine(error)})`),
);

addEventListener("message", async ({ data: { ticket, number, message, patience = Infinity } }) => {
  const answer = await started;
  deadline = performance.now() + patience;
  try {
    postMessage({ ticket, answer: answer(number, JSON.stringify(message)) });
  } catch (error) {
    console.error(error);
    postMessage({ ticket, failure: lastLine(error) });
  }
});
