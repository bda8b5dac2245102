"""Usage: same_rewrite.py JSON. Fails unless each reader finds a source's rows in its copies, with and without filters.

JSON maps each source's path to those of its copies, the first of which is also filtered.
"""

import json
import operator
import sys
from collections.abc import Callable, Iterator
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

TESTS: dict[str, Callable[[Any, Any], Any]] = {"=": operator.eq, ">=": operator.ge, "<=": operator.le}


def probes(rows: int) -> Iterator[tuple[int, str]]:
    """The rows whose values are looked for, and how."""
    for row in sorted({0, rows // 2, rows - 1, min(59000, rows - 1)} if rows else set()):
        for sign in TESTS:
            yield row, sign


def is_plain(kind: pa.DataType) -> bool:
    return not (pa.types.is_nested(kind) or pa.types.is_null(kind) or isinstance(kind, pa.BaseExtensionType))


def check_pyarrow(source: str, copies: list[str]) -> None:
    def read(path: str) -> pa.Table:
        return pq.ParquetFile(path, coerce_int96_timestamp_unit="us", page_checksum_verification=True).read()

    wanted = read(source)
    for copy in copies:
        found = read(copy)
        assert found.schema.equals(wanted.schema), copy
        for name, ours, theirs in zip(found.column_names, found.columns, wanted.columns, strict=True):
            # NaN is unequal to itself, and so is compared as text.
            assert ours.equals(theirs) or repr(ours.to_pylist()) == repr(theirs.to_pylist()), (copy, name)
    whole = pq.read_table(copies[0])
    for field in whole.schema:
        if not is_plain(field.type) or pa.types.is_float16(field.type):
            continue
        for row, sign in probes(len(whole)):
            condition = TESTS[sign](pc.field(field.name), whole[field.name][row])
            found = pq.read_table(copies[0], columns=[field.name], filters=condition)
            assert len(found) == len(whole.filter(condition)), (field.name, row, sign)


def check_duckdb(source: str, copies: list[str]) -> None:
    def read(path: str) -> list[Any]:
        return duckdb.execute("SELECT COLUMNS(*)::VARCHAR FROM read_parquet(?)", [path]).fetchall()

    wanted = read(source)
    for copy in copies:
        assert read(copy) == wanted, copy
    duckdb.execute("CREATE OR REPLACE TABLE whole AS FROM read_parquet(?)", [source])
    for position, (name, kind, *_) in enumerate(duckdb.sql("DESCRIBE whole").fetchall()):
        if kind.endswith(("]", ")")) and not kind.startswith("DECIMAL"):
            continue
        quoted = '"' + name.replace('"', '""') + '"'
        for row, sign in probes(len(wanted)):
            # A literal zero has no sign, whatever is stored.
            value = "0.0" if wanted[row][position] == "-0.0" else wanted[row][position]
            counts = [
                duckdb.execute(f"SELECT count(*) FROM {table} WHERE {quoted} {sign} ?::{kind}", [value]).fetchall()
                for table in ("whole", f"'{copies[0]}'")
            ]
            assert counts[0] == counts[1], (name, row, sign)


def polars_columns(path: str) -> list[str]:
    """Polars has no decimals of over 38 digits."""
    return [field.name for field in pq.read_schema(path) if not pa.types.is_decimal256(field.type)]


def check_polars(source: str, copies: list[str]) -> None:
    wanted = pl.read_parquet(source, columns=polars_columns(source))
    for copy in copies:
        assert pl.read_parquet(copy, columns=wanted.columns).equals(wanted), copy
    stored = pq.read_schema(source)
    for name, kind in wanted.schema.items():
        # A filter on an extension type makes Polars panic, whichever writer's the file is.
        if not is_plain(stored.field(name).type) or not (kind.is_numeric() or kind in (pl.String, pl.Date)):
            continue
        for row, sign in probes(len(wanted)):
            if (value := wanted[name].slice(row, 1)).null_count():
                continue
            condition = TESTS[sign](pl.col(name), pl.lit(value.item(), kind))
            found = pl.scan_parquet(copies[0]).select(name).filter(condition).collect()
            assert len(found) == len(wanted.filter(condition)), (name, row, sign)


def readable(source: str, spare: str) -> str:
    """DuckDB and Polars lack some of the fixtures' encodings. pyarrow then writes the rows in its usual ones."""
    try:
        duckdb.execute("SELECT max(COLUMNS(*))::VARCHAR FROM read_parquet(?)", [source]).fetchall()
        pl.read_parquet(source, columns=polars_columns(source))
    except (duckdb.Error, pl.exceptions.ComputeError):
        pq.write_table(pq.read_table(source), spare)
        return spare
    return source


def main() -> None:
    for source, copies in json.loads(sys.argv[1]).items():
        print(source)
        check_pyarrow(source, copies)
        reference = readable(source, f"{copies[0]}.reference")
        check_duckdb(reference, copies)
        check_polars(reference, copies)


if __name__ == "__main__":
    main()
