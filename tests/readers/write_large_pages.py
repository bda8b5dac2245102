"""Writes into a folder files whose pages or dictionaries are too large to decode whole. Row i holds `text_of(i)`."""

import hashlib
import sys
from pathlib import Path

import duckdb
import fastparquet
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 1_000


def text_of(row: int, repeats: int) -> str | None:
    return None if row % 11 == 3 else hashlib.sha256(str(row).encode()).hexdigest() * (repeats + row % 5)


def texts(repeats: int) -> pa.Table:
    return pa.table({"id": range(ROWS), "text": [text_of(row, repeats) for row in range(ROWS)]})


def main() -> None:
    folder = Path(sys.argv[1])
    table = texts(640)
    whole = {"data_page_size": 1 << 30, "use_dictionary": False}
    for codec in ("none", "snappy", "gzip", "brotli", "zstd", "lz4"):
        level = 1 if codec in ("gzip", "brotli") else None
        pq.write_table(table, folder / f"{codec}.parquet", compression=codec, compression_level=level, **whole)
    pq.write_table(table, folder / "v2-checksums.parquet", data_page_version="2.0", write_page_checksum=True, **whole)
    pq.write_table(texts(1280), folder / "dictionary.parquet", dictionary_pagesize_limit=1 << 30)
    duckdb.from_arrow(table).write_parquet(str(folder / "duckdb.parquet"))
    frame = table.to_pandas().astype({"text": object})
    fastparquet.write(str(folder / "fastparquet.parquet"), frame, compression="zstd")

    items = pa.ListArray.from_arrays(np.arange(ROWS + 1) * 5000, np.arange(ROWS * 5000) % 9973)
    pq.write_table(pa.table({"items": items}), folder / "lists", data_page_size=1 << 30)


if __name__ == "__main__":
    main()
