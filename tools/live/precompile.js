// node precompile.js FOLDER: run `precompile.py` in the Pyodide that the folder has.
const { join, resolve } = require("node:path");
const { pathToFileURL } = require("node:url");

async function main(folder) {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide", "pyodide.mjs")));
  const python = await loadPyodide();
  python.mountNodeFS("/live", folder);
  python.runPython(`
import shutil, site
shutil.unpack_archive("/live/python.zip", site.getsitepackages()[0])
import numpy.ma, numpy.random  # NumPy loads these on first use.
from tools.live import precompile, worker
precompile.main("/live/python.zip", "/live/pyodide/python_stdlib.zip")
`);
}

main(resolve(process.argv[2]));
