"""Replace each module that loads at the start by its bytecode, so that no visitor compiles it.

Bytecode belongs to one version of Python, so `precompile.js` runs this inside Pyodide.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile

HEADER = MAGIC_NUMBER + bytes(12)  # The rest would identify the source, which is left out.


def main(*archives: str) -> None:
    loaded = {
        name.replace(".", "/") + end for name in sys.modules for end in (".py", "/__init__.py")
    }
    for archive in archives:
        with ZipFile(archive) as old:
            files = {name: old.read(name) for name in old.namelist()}
        for name in loaded & files.keys():
            code = compile(files.pop(name), name, "exec", dont_inherit=True)
            files[name + "c"] = HEADER + marshal.dumps(code)
        with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=9) as new:
            for name in sorted(files):
                new.writestr(name, files[name])
