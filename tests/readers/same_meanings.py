"""Usage: same_meanings.py SOURCE COPIES. Fails unless each reader finds in each copy what it finds in the source.

COPIES is JSON: a list of `path`, the `dropped` columns, and `least_id`, below which rows were filtered out.
"""

import json
import sys

import duckdb
import pandas as pd
import polars as pl
import polars.testing


def by_pandas(source: str, path: str, dropped: list[str], least_id: int) -> None:
    wanted = pd.read_parquet(source).drop(columns=dropped).query(f"id >= {least_id}")
    found = pd.read_parquet(path)
    # Labels by position are those of the rows that were written.
    if least_id > 0 and wanted.index.name is None:
        wanted = wanted.reset_index(drop=True)
    # Polars gives each row group its labels as they come, so only an ordered categorical has an order to keep.
    for name, column in wanted.select_dtypes("category").items():
        if not column.cat.ordered:
            wanted[name] = column.cat.reorder_categories(found[name].cat.categories)
    pd.testing.assert_frame_equal(found, wanted, check_exact=True, check_freq=False)


def by_polars(source: str, path: str, dropped: list[str], least_id: int) -> None:
    wanted = pl.read_parquet(source).drop(dropped).filter(pl.col("id") >= least_id)
    polars.testing.assert_frame_equal(pl.read_parquet(path), wanted, check_exact=True)


def by_duckdb(source: str, path: str, dropped: list[str], least_id: int) -> None:
    whole = duckdb.read_parquet(source).filter(f"id >= {least_id}")
    wanted = whole.select(*[f'"{name}"' for name in whole.columns if name not in dropped])
    found = duckdb.read_parquet(path)
    assert (found.columns, found.types) == (wanted.columns, wanted.types), (found.types, wanted.types)
    assert found.select("COLUMNS(*)::VARCHAR").fetchall() == wanted.select("COLUMNS(*)::VARCHAR").fetchall()


def main() -> None:
    for copy in json.loads(sys.argv[2]):
        print(copy["path"])
        for compare in (by_pandas, by_polars, by_duckdb):
            compare(sys.argv[1], **copy)


if __name__ == "__main__":
    main()
