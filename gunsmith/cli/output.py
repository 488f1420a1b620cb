"""Writing a command's result whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def opened_output(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes the place of `path` only if the block succeeds."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        # A device or a pipe cannot be replaced.
        with path.open("wb") as stream:
            yield stream
    else:
        target = path.resolve()
        draft = target.with_name(f".gunsmith-{os.getpid()}.part")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
