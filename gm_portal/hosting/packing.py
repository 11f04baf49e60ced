"""Archives and backups on disk: gzipped JSON Lines, between a label and a closing line.

Format 1 was a single JSON object with the label's fields in it, and is read whole.
"""

import gzip
import hashlib
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any, Final, TypeVar

import msgspec
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError

FORMAT: Final = 2
MAX_UNPACKED = 2_000_000_000
MAX_LINE = 200_000_000

_BAD_ROWS = (
    LookupError,
    TypeError,
    ValueError,
    OverflowError,
    ValidationError,
    DatabaseError,
    msgspec.MsgspecError,
)

_CHUNK = 2**20
_END = "end"
_DAMAGE = (
    gzip.BadGzipFile,
    EOFError,
    zlib.error,
    msgspec.MsgspecError,
    UnicodeDecodeError,
    RecursionError,
)
_Content = TypeVar("_Content")


class _Label(msgspec.Struct):
    kind: str
    format: int


def pack(kind: str, lines: Iterable[object], folder: Path, limit: float) -> IO[bytes]:
    """A file with no name in the folder, so that nothing is left of it if the process is killed.

    Raises ``CommandError`` rather than make one that could not be read back.
    """
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=folder))
        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
            for line in chain([_Label(kind, FORMAT)], lines, [_END]):
                size = packed.write(msgspec.json.encode(line) + b"\n")
                if size > MAX_LINE or packed.tell() > limit:
                    raise refusal(
                        "This is more than could be read back. Use the database's own backup tools."
                    )
        file.seek(0)
        on_failure.pop_all()
    return file


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name the file in the error when the disk refuses."""
    try:
        yield
    except OSError as error:
        raise refusal(f"Cannot write {path}: {error.strerror}") from None


def write(path: Path, content: IO[bytes]) -> None:
    """Write a file that only its owner may read, so that a failure leaves an older one whole."""
    handle, unfinished = tempfile.mkstemp(".part", f".{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(handle)
        Path(unfinished).replace(path)
    finally:
        Path(unfinished).unlink(missing_ok=True)


class Reader:
    """A file's content, also when a browser has unpacked it on download.

    Whatever is wrong with it is raised as ``CommandError``, and may show only at its last line.
    """

    def __init__(self, path: Path, kind: str, limit: float) -> None:
        self._path, self._kind, self._limit = path, kind, limit
        self._files = ExitStack()
        self._whole = b""
        self.digest = hashlib.sha256()
        """Of what has been read so far."""

    def __enter__(self) -> "Reader":
        with ExitStack() as files, self._explaining():
            self._content = self._open(files)
            label = self._label()
            if label.kind != self._kind:
                raise refusal(f"{self._path} is a {label.kind[:40]}, not a {self._kind}.")
            if label.format > FORMAT:
                raise refusal(
                    f"{self._path} has format {label.format}, which needs a newer GM Portal."
                )
            self.format = label.format
            self._files = files.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def head(self, shape: type[_Content]) -> _Content:
        """The line after the label, or all of a file of format 1."""
        with self._explaining():
            data, self._whole = self._whole or self._line(), b""
            self.digest.update(data)
            return msgspec.json.decode(data, type=shape)

    def rest(self, shape: Any) -> Iterator[Any]:
        """The lines after the head, one at a time."""
        if self.format <= 1:
            return
        decoder, end = msgspec.json.Decoder(shape), msgspec.json.encode(_END)
        with self._explaining():
            while (line := self._line()).strip() != end:
                self.digest.update(line)
                yield decoder.decode(line)
            # Reading past the end is also what makes gzip test its checksum.
            if self._content.read(_CHUNK).strip():
                raise EOFError("it goes on after its closing line")

    def _open(self, files: ExitStack) -> IO[bytes] | gzip.GzipFile:
        file: IO[bytes] = files.enter_context(self._path.open("rb"))
        if not file.seekable():
            pipe, file = file, files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(pipe, file)
            file.seek(0)
        is_packed = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        return gzip.GzipFile(mode="rb", fileobj=file) if is_packed else file

    def _label(self) -> _Label:
        with suppress(msgspec.MsgspecError, UnicodeDecodeError):
            label = msgspec.json.decode(self._content.readline(_CHUNK), type=_Label)
            if label.format > 1:
                return label
        # It is measured before it is kept, so that refusing it takes no memory.
        while self._content.read(_CHUNK):
            self._keep_within(MAX_UNPACKED)
        size = self._content.tell()
        self._content.seek(0)
        self._whole = self._content.read(size)
        return msgspec.json.decode(self._whole, type=_Label)

    def _line(self) -> bytes:
        line = self._content.readline(MAX_LINE + 1)
        if not line:
            raise EOFError("it is cut short")
        if len(line) > MAX_LINE:
            raise refusal(f"{self._path} has a line of more than {MAX_LINE:,} bytes.")
        self._keep_within(self._limit)
        return line

    def _keep_within(self, limit: float) -> None:
        if self._content.tell() > limit:
            raise refusal(f"{self._path} unpacks to more than {limit:,} bytes.")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise refusal(f"{self._path} is damaged, or is no {self._kind}: {error}") from None
        except MemoryError:
            raise refusal(f"There is not enough memory to read {self._path}.") from None
        except OSError as error:
            raise refusal(f"Cannot read {self._path}: {error.strerror}") from None


@contextmanager
def storing(name: str) -> Iterator[None]:
    """Refuse a file whose content has the right shape but impossible values."""
    try:
        yield
    except OperationalError as error:
        raise refusal(f"Cannot store the {name}: {error}") from None
    except _BAD_ROWS as error:
        raise refusal(f"The {name} is damaged: {type(error).__name__}: {error}") from None


def refusal(text: str) -> CommandError:
    return CommandError(text, returncode=2)
