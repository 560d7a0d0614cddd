"""The explorers in a browser with no server: Pyodide runs the package in a worker."""
