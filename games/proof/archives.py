"""An export's files as people keep them: in the zip, in a folder, or zipped again."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from games.proof import manifests

MiB = 1 << 20
MOST_FILES = 250_000
LARGEST_RECORD = 1 * MiB
LARGEST_LIST = 32 * MiB
"""The manifest, and a zip's own list of its files."""
LARGEST_OTHER_FILE = 256 * MiB
LARGEST_TOTAL = 4096 * MiB
MOST_GROWTH = 100
"""How many times its own size a zip may unpack to, beyond the first 16 MiB."""

_TOO_MANY = f"It holds more than {MOST_FILES:,} files, the limit for an export."
_LEFT_BY_SYSTEMS = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)


class Unreadable(Exception):
    """Not an export, or one past a limit. The message is a sentence that says why."""


class Damaged(Exception):
    """One file cannot be read."""


class _File(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]


class Archive:
    """The files beside and below the manifest, by their paths from it in lower case."""

    def __init__(self, files: Iterable[tuple[str, _File]], room: int = LARGEST_TOTAL) -> None:
        listed = [(path.lower(), file) for path, file in islice(files, MOST_FILES + 1)]
        if len(listed) > MOST_FILES:
            raise Unreadable(_TOO_MANY)
        listed = [(path, file) for path, file in listed if not _is_system_file(path)]
        top = _only([path for path, _ in listed if path.rpartition("/")[2] == manifests.NAME])
        top = top.removesuffix(manifests.NAME)
        self._room = room
        self._files: dict[str, _File] = {}
        for path, file in listed:
            if path.startswith(top) and self._files.setdefault(path[len(top) :], file) is not file:
                raise Unreadable(f"It holds two files named {path[:100]!r}.")

    @property
    def paths(self) -> Collection[str]:
        return self._files.keys()

    def check_sizes(self, paths: Iterable[str]) -> None:
        """Before any of them is read."""
        sizes = {path: self._files[path].size for path in paths if path in self._files}
        for path, size in sizes.items():
            if size > (limit := _limit_for(path)):
                raise Unreadable(f"{path} is larger than its limit of {limit // MiB} MiB.")
        if sum(sizes.values()) > self._room:
            raise Unreadable(f"It unpacks to more than its limit of {self._room // MiB:,} MiB.")

    def read(self, path: str) -> bytes:
        file = self._files[path]
        try:
            with file.open() as opened:
                return b"".join(opened.read(MiB) for _ in range(file.size // MiB + 1))
        except _ZIP_ERRORS as error:
            raise Damaged from error


def in_folder(folder: Path) -> Archive:
    # Looked for first, so that a wrong folder, such as a whole home, is not walked.
    for depth in range(3):
        if found := [str(path) for path in folder.glob("*/" * depth + manifests.NAME)]:
            break
    return Archive(_walk(Path(_only(found)).parent))


def in_zip(file: IO[bytes]) -> Archive:
    room = min(LARGEST_TOTAL, 16 * MiB + MOST_GROWTH * file.seek(0, os.SEEK_END))
    try:
        packed = zipfile.ZipFile(_ShortReads(file))  # type: ignore[arg-type]
    except _ZIP_ERRORS:
        raise Unreadable("This zip is damaged, as by a download that was cut short.") from None
    return Archive(_members(packed), room)


class _ShortReads(io.BufferedReader):
    """`zipfile` takes in a zip's whole list of files with one read, however long it is."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > LARGEST_LIST:
            raise Unreadable(_TOO_MANY)
        return super().read(size)


def _members(packed: zipfile.ZipFile) -> Iterator[tuple[str, _File]]:
    for member in packed.infolist():
        if member.flag_bits & 1:
            raise Unreadable("This zip has a password. Unpack it, and check the folder.")
        # Only these two are unpacked a bounded piece at a time.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable(
                "This zip is packed by a rare method. Unpack it, and check the folder."
            )
        # Some Windows programs write backslashes.
        if not (path := member.filename.replace("\\", "/")).endswith("/"):
            yield path, _File(member.file_size, partial(packed.open, member))


def _walk(top: Path) -> Iterator[tuple[str, _File]]:
    for path in top.rglob("*"):
        if path.is_file():
            file = _File(path.stat().st_size, partial(io.FileIO, path))
            yield path.relative_to(top).as_posix(), file


def _only(manifests_found: list[str]) -> str:
    if not manifests_found:
        raise Unreadable(
            "This is not a Tiến Lên export: it has no file named manifest. If the export is a zip "
            "inside it, or the folder around it, give that."
        )
    if len(set(manifests_found)) > 1:
        raise Unreadable("It holds more than one export. Check one export's folder at a time.")
    return manifests_found[0]


def _is_system_file(path: str) -> bool:
    return any(part in _LEFT_BY_SYSTEMS or part.startswith("._") for part in path.split("/"))


def _limit_for(path: str) -> int:
    if path.startswith("records/"):
        return LARGEST_RECORD
    return LARGEST_LIST if path == manifests.NAME else LARGEST_OTHER_FILE
