import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sotto_tools.errors import ToolError


def read_text(path: Path) -> str:
    data = path.read_bytes()
    try:
        # JSON's rule reads the byte order mark, by which Windows tells UTF-16 from UTF-8.
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ToolError(f"{path}: line {line}: It is not UTF-8. Save the file as UTF-8") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which then becomes `path`. No kill and no other process meets half a file."""
    draft = path.with_name(f"{uuid.uuid4()}.part")
    yield draft
    draft.replace(path)
