"""Writes into a folder files whose types are known only from their writer's metadata. Each has a column `id`."""

import datetime as dt
import json
import struct
import sys
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 60
LEVELS = ["low", "unused", "mid", "high"]


def levels() -> list[str | None]:
    return [["high", "low", None, "mid"][i % 4] for i in range(ROWS)]


def pandas_frame() -> pd.DataFrame:
    return pd.DataFrame(
        {
            "id": range(ROWS),
            "spare": 0.5,
            "big": pd.array([None if i % 7 == 0 else 1234567890123456789 + i for i in range(ROWS)], "Int64"),
            "wait": pd.to_timedelta([3600 * i for i in range(ROWS)], unit="s"),
            "local": pd.date_range("2024-03-09", periods=ROWS, freq="h", tz="America/New_York"),
            "month": pd.period_range("2024-01", periods=ROWS, freq="M"),
            "level": pd.Categorical(levels(), categories=LEVELS, ordered=True),
            "flag": pd.array([None if i % 5 == 0 else i % 2 == 0 for i in range(ROWS)], "boolean"),
        }
    )


def polars_frame() -> pl.DataFrame:
    start = dt.datetime(2024, 3, 9)
    return pl.DataFrame(
        {
            "id": range(ROWS),
            "spare": [0.5] * ROWS,
            "level": pl.Series(levels(), dtype=pl.Enum(LEVELS)),
            "label": pl.Series(levels(), dtype=pl.Categorical),
            "wait": pl.Series([dt.timedelta(seconds=i) for i in range(ROWS)], dtype=pl.Duration("ms")),
            "local": pl.Series([start + dt.timedelta(hours=i) for i in range(ROWS)]).dt.replace_time_zone("Asia/Tokyo"),
            "vector": pl.Series([[i, i + 0.5] for i in range(ROWS)], dtype=pl.Array(pl.Float32, 2)),
            "event": [{"after": dt.timedelta(minutes=i), "n": i} for i in range(ROWS)],
        }
    )


def geo_table() -> pa.Table:
    points = [struct.pack("<BIdd", 1, 1, i, -i) for i in range(ROWS)]
    geo = {
        "version": "1.1.0",
        "primary_column": "place",
        "columns": {"place": {"encoding": "WKB", "geometry_types": ["Point"]}},
    }
    table = pa.table({"id": range(ROWS), "spare": [0.5] * ROWS, "place": points})
    return table.replace_schema_metadata({"geo": json.dumps(geo)})


def main() -> None:
    folder = Path(sys.argv[1])
    pandas_frame().to_parquet(folder / "pandas.parquet", row_group_size=25)
    pandas_frame().set_index("month").to_parquet(folder / "pandas-index.parquet")
    polars_frame().write_parquet(folder / "polars.parquet", row_group_size=25)
    pq.write_table(geo_table(), folder / "geo.parquet")
    duckdb.sql(f"""
        SELECT i AS id, 0.5 AS spare, md5(i::VARCHAR)::UUID AS key, json_object('n', i) AS document,
            TIMESTAMP_NS '2024-01-01 00:00:00.123456789' AS moment, (i / 8)::DECIMAL(30, 3) AS money,
            i::UBIGINT + 2::UBIGINT * 9223372036854775000 AS huge, MAP {{'k': i}} AS tags
        FROM range({ROWS}) t(i)
    """).write_parquet(str(folder / "duckdb.parquet"))


if __name__ == "__main__":
    main()
