"""The pictures that tasks ask about. Each module's `pictures()` gives figures by file name."""
