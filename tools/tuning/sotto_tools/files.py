import json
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
