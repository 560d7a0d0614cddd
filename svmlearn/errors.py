"""What can go wrong. Messages are ASCII, so that any terminal can print them."""


class SVMError(ValueError):
    """The base of every error that svmlearn raises on purpose."""

    _reason = ""

    def __init__(self, *arguments: object, reason: str = "") -> None:
        super().__init__(*arguments)
        if reason:
            self._reason = reason

    @property
    def reason(self) -> str:
        """The cause for someone who has only a picture and sliders: no advice about code."""
        return self._reason or str(self)


class InputError(SVMError):
    """The data or a parameter is malformed."""


class NoSolutionError(SVMError):
    """The input is well formed, but the problem it poses has no usable optimum."""


class IndefiniteKernelError(SVMError):
    """The Gram matrix has a negative eigenvalue, so the problem is not convex."""

    _reason = (
        "This is not a valid kernel: its Gram matrix has a negative eigenvalue, so no feature "
        "space has these inner products."
    )


class TooLargeError(SVMError):
    """The chosen method would take too long on this many rows."""


class SolverError(SVMError):
    """The chosen method broke down on a problem that may well have a solution."""

    _reason = "The solver broke down: these settings are too extreme for it. Try milder ones."


class PrecisionError(NoSolutionError, SolverError):
    """No usable optimum was found, but one may exist that float64 or this method cannot resolve."""


class NotCertifiedWarning(UserWarning):
    """A solution was returned that its certificate does not prove optimal."""
