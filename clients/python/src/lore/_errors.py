"""The errors that a call can end in."""

from urllib3 import BaseHTTPResponse


class LoreError(Exception):
    """A call failed. The message names the cause, and `status` is the HTTP status if the server answered."""

    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail)
        self.status = status


class InvalidError(LoreError):
    """The request is malformed."""


class UnauthenticatedError(LoreError):
    """The key is missing, wrong or revoked."""


class ForbiddenError(LoreError):
    """The key may not do this."""


class NotFoundError(LoreError):
    """What the call names is absent, or not visible to the caller."""


class ConflictError(LoreError):
    """An id is already in use for something else."""


class TooLargeError(LoreError):
    """The request is over a limit."""


class UnavailableError(LoreError):
    """The server could not be reached, or kept asking for another try. A write may have taken effect."""


_BY_STATUS: dict[int, type[LoreError]] = {
    400: InvalidError,
    401: UnauthenticatedError,
    403: ForbiddenError,
    404: NotFoundError,
    409: ConflictError,
    413: TooLargeError,
    422: InvalidError,
    **dict.fromkeys((429, 502, 503, 504), UnavailableError),
}


def error_of(response: BaseHTTPResponse) -> LoreError:
    """Makes an error of a refusal, which a proxy may have sent in place of lore's problem document."""
    is_problem = response.headers.get("Content-Type", "").startswith("application/problem+json")
    detail = response.json()["detail"] if is_problem else f"HTTP {response.status}: {response.data[:200]!r}"
    return _BY_STATUS.get(response.status, LoreError)(detail, response.status)
