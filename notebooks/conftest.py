"""nbval ignores warnings, so the kernels that it starts turn them into errors."""

import os

os.environ["PYTHONWARNINGS"] = "error::UserWarning,error::RuntimeWarning,error::FutureWarning"
