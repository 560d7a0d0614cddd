"""The pictures that tasks ask about. A sheet's `pictures()` gives figures by file name."""
