"""What the package raises and warns of."""

from __future__ import annotations

import errno
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import _native
    from ._world import World


class Error(Exception):
    """The base of all that topolife raises. The message says what was wrong, and what would be right."""


class InputError(Error, ValueError):
    """A value, or the contents of a file, cannot be used."""


class InputTypeError(Error, TypeError):
    """A value is of the wrong kind."""


class LimitError(InputError):
    """A request makes sense, but passes the memory budget, or a limit on coordinates, counts or generations."""

    reached: World | None = None
    """Where a run of states from 0 to 255 was cut short, its last whole generation."""

    _reached: _native.World | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return LimitError, self.args


class FileError(Error, OSError):
    """The system would not open, read or write a file. It is also a `FileNotFoundError`, say, where that is why."""


class MissingFileError(FileError, FileNotFoundError):
    pass


class ForbiddenFileError(FileError, PermissionError):
    pass


class FolderError(FileError, IsADirectoryError):
    pass


class FileWarning(UserWarning):
    """Something in a file was odd, guessed or left out."""


def file_error(number: int, message: str) -> FileError:
    kinds = {
        errno.ENOENT: MissingFileError,
        errno.EACCES: ForbiddenFileError,
        errno.EPERM: ForbiddenFileError,
        errno.EISDIR: FolderError,
    }
    return kinds.get(number, FileError)(number, message)


def outgrown(message: str, reached: _native.World) -> LimitError:
    problem = LimitError(message)
    problem._reached = reached
    return problem


def warn_of(messages: Iterable[str], depth: int = 1) -> None:
    """`depth` is how many of the package's own functions lie between this and the user's call."""
    for message in messages:
        warnings.warn(message, FileWarning, stacklevel=depth + 2)
