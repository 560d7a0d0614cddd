"""Model files: LIBSVM's text format, and a JSON file beside it for what that cannot hold."""

from svmlearn.storage.files import load_model, save_model

__all__ = ["load_model", "save_model"]
