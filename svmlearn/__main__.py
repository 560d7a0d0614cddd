"""`python -m svmlearn` is the `svmlearn` command."""

import sys

from svmlearn.cli import main

if __name__ == "__main__":
    sys.exit(main())
