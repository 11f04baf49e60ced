"""How large a request's body may be, and how it reaches Django whole."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

_PIECE = 2**16


def most_bytes(environ: WSGIEnvironment) -> int:
    has_files = environ.get("CONTENT_TYPE", "").lower().startswith("multipart/form-data")
    is_upload = has_files and not environ["PATH_INFO"].startswith("/api/")
    most: int = settings.MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return most


def whole_bodies(application: WSGIApplication) -> WSGIApplication:
    """Read a body to its end, and state its length, before Django sees the request.

    Django takes a body in chunks for an empty one, and one that is cut short for a whole one. And
    a proxy that is answered while it still sends shows its own 502 in place of the answer.
    """

    def reading(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        header = environ.get("CONTENT_LENGTH", "")
        stated = int(header) if header.isdecimal() else 0
        has_body = environ["REQUEST_METHOD"] not in ("GET", "HEAD")
        has_end = environ.get("wsgi.input_terminated")
        if not has_body or not has_end or stated > settings.MAX_UPLOAD_BYTES:
            return application(environ, start_response)
        with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
            length = _copy(environ["wsgi.input"], body, most_bytes(environ))
            if length < stated:
                start_response("400 Bad Request", [])
                return []
            body.seek(0)
            environ.update({"CONTENT_LENGTH": str(length), "wsgi.input": body})
            return application(environ, start_response)

    return reading


def _copy(source: InputStream, body: IO[bytes], most: int) -> int:
    """Return the length read. Past `most` it only counts, and past the largest limit it stops."""
    length = 0
    while length <= settings.MAX_UPLOAD_BYTES and (piece := source.read(_PIECE)):
        length += len(piece)
        if length <= most:
            body.write(piece)
    return length
