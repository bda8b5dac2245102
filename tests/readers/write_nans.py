"""Writes into a folder one table by each writer. Its floats rise, with NaNs, nulls and both zeros among them."""

import sys
from pathlib import Path

import duckdb
import fastparquet
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 20_000
GROUP = 5_000


def make_table() -> pa.Table:
    rising = np.arange(ROWS, dtype="f8") - 100
    # A NaN starts a row group, ends one, lies inside a page, and fills a page.
    rising[[GROUP, 2 * GROUP - 1, ROWS - 300]] = np.nan
    rising[12_000:13_500] = np.nan
    rising[101] = -0.0
    nulls = np.arange(ROWS) % 97 == 5
    return pa.table({"id": np.arange(ROWS), "x": pa.array(rising, mask=nulls), "y": pa.array(-rising, pa.float32())})


def main() -> None:
    folder = Path(sys.argv[1])
    table = make_table()
    options = {"row_group_size": GROUP, "data_page_size": 4096}
    pq.write_table(table, folder / "pyarrow.parquet", write_page_index=True, use_dictionary=False, **options)
    pq.write_table(table, folder / "pyarrow-dictionary.parquet", write_page_index=True, **options)
    pl.DataFrame(table).write_parquet(folder / "polars.parquet", **options)
    duckdb.from_arrow(table).write_parquet(str(folder / "duckdb.parquet"), row_group_size=GROUP)
    frame = table.to_pandas()
    fastparquet.write(str(folder / "fastparquet.parquet"), frame, row_group_offsets=GROUP, has_nulls=False, stats=True)


if __name__ == "__main__":
    main()
