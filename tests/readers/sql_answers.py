"""Writes a seeded table into a folder, and DuckDB's answer to each query on standard input as a Parquet file."""

import json
import random
import sys
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 900
WORDS = ["", " ", "tea", "Tea ", "a,b,,c", "naïve", "ÆØÅ", "日本語", "50%", "it's", "12", "-7.5", "2024-02-29", "🙂 ok"]


def make_table(rng: random.Random) -> pa.Table:
    def column(kind: pa.DataType, make: Callable[[], object]) -> pa.Array:
        return pa.array([None if rng.random() < 0.12 else make() for _ in range(ROWS)], kind)

    def between(least: int, most: int) -> Callable[[], int]:
        return lambda: rng.randint(least, most)

    def decimal(digits: int, scale: int) -> Callable[[], Decimal]:
        return lambda: Decimal(rng.randint(-(10**digits), 10**digits)).scaleb(-scale)

    point = pa.struct({"x": pa.int32(), "tag": pa.string()})
    return pa.table(
        {
            "id": pa.array(range(ROWS), pa.int64()),
            "i8": column(pa.int8(), between(-11, 11)),
            "u16": column(pa.uint16(), between(0, 200)),
            "i32": column(pa.int32(), between(-5000, 5000)),
            "i64": column(pa.int64(), between(-(2**40), 2**40)),
            "u64": column(pa.uint64(), lambda: rng.choice([0, 9, 2**63 + 1])),
            "f32": column(pa.float32(), lambda: rng.randint(-400, 400) / 8),
            "f64": column(pa.float64(), lambda: rng.randint(-4000, 4000) / 16),
            "cents": column(pa.decimal128(9, 2), decimal(5, 2)),
            "wide": column(pa.decimal128(24, 5), decimal(9, 5)),
            "word": column(pa.string(), lambda: rng.choice(WORDS)),
            "ok": column(pa.bool_(), lambda: rng.random() < 0.5),
            "day": column(pa.date32(), between(-900, 21000)),
            "moment": column(pa.timestamp("us"), between(-(10**14), 18 * 10**14)),
            "instant": column(pa.timestamp("us", "UTC"), between(17 * 10**14, 171 * 10**13)),
            "items": column(pa.list_(pa.int32()), lambda: [rng.randint(0, 5) for _ in range(rng.randint(0, 3))]),
            "point": column(point, lambda: {"x": rng.randint(0, 3), "tag": rng.choice([None, *WORDS[:4]])}),
        }
    )


def main() -> None:
    folder = Path(sys.argv[1])
    table = make_table(random.Random(int(sys.argv[2])))
    pq.write_table(table, folder / "data.parquet", row_group_size=250, use_dictionary=["word", "i8", "day", "cents"])
    database = duckdb.connect(config={"threads": 1})
    database.execute("SET TimeZone = 'UTC'")
    database.register("source", table)
    database.execute("CREATE TABLE data AS FROM source")
    for number, query in enumerate(json.load(sys.stdin)):
        try:
            pq.write_table(database.execute(query).to_arrow_table(), folder / f"{number}.parquet")
        except duckdb.Error as error:
            (folder / f"{number}.error").write_text(str(error))


if __name__ == "__main__":
    main()
