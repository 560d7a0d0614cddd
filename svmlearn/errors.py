"""What can go wrong. Messages are ASCII, so that any terminal can print them."""


class SVMError(ValueError):
    """The base of every error that svmlearn raises on purpose."""


class InputError(SVMError):
    """The data or a parameter is malformed."""


class NoSolutionError(SVMError):
    """The input is well formed, but the problem it poses has no usable optimum."""


class IndefiniteKernelError(SVMError):
    """The Gram matrix has a negative eigenvalue, so the problem is not convex."""


class TooLargeError(SVMError):
    """The chosen method would take too long on this many rows."""


class SolverError(SVMError):
    """The chosen method broke down on a problem that may well have a solution."""


class PrecisionError(NoSolutionError, SolverError):
    """No usable optimum was found, but one may exist that float64 or this method cannot resolve."""


class NotCertifiedWarning(UserWarning):
    """A solution was returned that its certificate does not prove optimal."""
