"""Checks that each module of the core includes only the layers beneath it, and nothing of Emscripten."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A module may include itself and those before it.
MODULES = [
    "base",
    "thrift",
    "codec",
    "encoding",
    "io",
    "arrow",
    "format",
    "column",
    "vector",
    "table",
    "scan",
    "syntax",
    "query",
    "sql",
    "salvage",
    "lake",
    "check",
    "inspect",
    "write",
    "compare",
    "api",
]
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^/">]+)([^">]*)')


def violations(core: Path, file: Path) -> Iterator[str]:
    module = file.relative_to(core).parts[0]
    if module not in MODULES:
        yield f"{file}: {module} is not among the modules in {Path(__file__).name}"
        return
    allowed = MODULES[: MODULES.index(module) + 1]
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if match := INCLUDE.match(line):
            quote, first, rest = match.groups()
            if first.startswith("emscripten") or (quote == '"' and first not in allowed):
                yield f"{file}:{number}: {module} must not include {first}{rest}"


if __name__ == "__main__":
    root = Path(sys.argv[1])
    sys.exit("\n".join(line for file in sorted(root.rglob("*.[ch]*")) for line in violations(root, file)) or None)
