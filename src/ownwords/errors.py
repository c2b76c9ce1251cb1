"""Every error that ownwords raises on purpose."""


class OwnwordsError(Exception):
    """The base class. `code` is the name that error records use."""

    code = "error"

    def to_record(self) -> dict[str, object]:
        return {"error": {"code": self.code, "message": str(self)}}


class InfeasibleError(OwnwordsError):
    """No valid output fits. `minimum` is the smallest budget that works, where there is one."""

    code = "infeasible"

    def __init__(self, message: str, minimum: int | None = None) -> None:
        super().__init__(message)
        self.minimum = minimum


class TooLargeError(OwnwordsError):
    """The item is past a stated limit."""

    code = "too_large"


class BadInputError(OwnwordsError, ValueError):
    """An item, option or file is not what it should be."""

    code = "bad_input"


class TimeLimitError(OwnwordsError):
    """The time limit passed before any valid output was found."""

    code = "timeout"


class ModelError(OwnwordsError):
    """A model or the encoder cannot be found, read or used."""

    code = "model"


class ClusterError(OwnwordsError):
    """A Dask cluster cannot be reached, or cannot do the work."""

    code = "cluster"
