"""Prints as JSON, for each file in a folder that pyarrow or DuckDB refuses to read whole, the reason."""

import json
import sys
from pathlib import Path

import duckdb
import pyarrow.parquet as pq


def refusal(path: Path) -> str | None:
    try:
        pq.ParquetFile(path).read(use_threads=False)
        # A connection of its own, since an internal error ends one.
        with duckdb.connect(config={"threads": 1}) as database:
            database.read_parquet(str(path)).to_arrow_table()
    except Exception as error:
        return repr(error)[:200]
    return None


if __name__ == "__main__":
    reasons = {path.name: refusal(path) for path in sorted(Path(sys.argv[1]).iterdir())}
    print(json.dumps({name: reason for name, reason in reasons.items() if reason}))
