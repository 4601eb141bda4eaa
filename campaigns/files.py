"""Files in Django's storage, written so that a crash leaves each one whole or absent."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.files.storage import default_storage


def path(name: str) -> Path:
    return Path(default_storage.path(name))


@contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def store(target: Path, chunks: Iterable[bytes]) -> str:
    """Write the file and return its SHA-256."""
    digest = hashlib.sha256()
    with replacing(target) as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
    return digest.hexdigest()


def drop(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
