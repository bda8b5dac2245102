"""Writes one of the benchmark's files."""

import argparse
import json
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import polars
import pyarrow as pa
import pyarrow.parquet as pq
from shapes import documents, embeddings, images, keys, ledger, nested, photographs, sales, sparse, taxi, text, wide

Shape = Callable[[np.random.Generator, int], pa.Table]
Writer = Callable[[pa.Table, Path], object]


def arrow(compression: str, times: int = 1, **options: Any) -> Writer:
    return lambda table, path: pq.write_table(
        pa.concat_tables([table] * times), path, compression=compression, **options
    )


def by_duckdb(table: pa.Table, path: Path) -> None:
    duckdb.from_arrow(table).write_parquet(str(path))


def by_polars(table: pa.Table, path: Path) -> None:
    polars.DataFrame(table).write_parquet(path)


def without_dictionaries(table: pa.Table, path: Path) -> None:
    by_type = {pa.float64(): "BYTE_STREAM_SPLIT", pa.string(): "DELTA_BYTE_ARRAY"}
    encodings = {field.name: by_type.get(field.type, "DELTA_BINARY_PACKED") for field in table.schema}
    arrow("zstd", use_dictionary=False, column_encoding=encodings, data_page_version="2.0")(table, path)


def in_parts(table: pa.Table, path: Path, parts: int = 1000) -> None:
    path.mkdir()
    rows = -(-table.num_rows // parts)
    for part in range(parts):
        pq.write_table(table.slice(part * rows, rows), path / f"part-{part:04}.parquet")


def in_partitions(table: pa.Table, path: Path) -> None:
    """A hundred rows a file, and a folder for each."""
    for part in range(table.num_rows // 100):
        folder = path / f"day={part // 100}" / f"shop={part % 100}"
        folder.mkdir(parents=True)
        pq.write_table(table.slice(part * 100, 100), folder / "part-0.parquet")


def as_delta(table: pa.Table, path: Path) -> None:
    """Ten rows a file, in partitions of a hundred files. The log has a commit for each thousand, and no checkpoint."""
    (path / "_delta_log").mkdir(parents=True)
    names = {pa.int64(): "long", pa.int32(): "integer", pa.float64(): "double", pa.string(): "string"}
    table = table.select([field.name for field in table.schema if field.type in names])
    columns = [(field.name, names[field.type]) for field in table.schema] + [("day", "long")]
    fields = [{"name": name, "type": kind, "nullable": True, "metadata": {}} for name, kind in columns]
    metadata = {"id": "bench", "format": {"provider": "parquet", "options": {}}, "configuration": {}}
    metadata |= {"schemaString": json.dumps({"type": "struct", "fields": fields}), "partitionColumns": ["day"]}
    commits: list[list[Any]] = [[{"protocol": {"minReaderVersion": 1, "minWriterVersion": 2}}, {"metaData": metadata}]]
    for part in range(table.num_rows // 10):
        rows, name = (
            table.slice(part * 10, 10),
            f"day={part // 100}/part-00000-{uuid.UUID(int=part)}-c000.snappy.parquet",
        )
        (path / name).parent.mkdir(exist_ok=True)
        pq.write_table(rows, path / name, store_schema=False)
        values = rows.to_pydict()
        stats: dict[str, Any] = {"numRecords": 10, "nullCount": dict.fromkeys(values, 0)}
        for key, bound in (("minValues", min), ("maxValues", max)):
            stats[key] = {column: bound(cells) for column, cells in values.items()}
        add = {"path": name, "size": (path / name).stat().st_size, "modificationTime": part, "dataChange": True}
        add |= {"partitionValues": {"day": str(part // 100)}, "stats": json.dumps(stats, separators=(",", ":"))}
        if part % 1000 == 0:
            commits.append([])
        commits[-1].append({"add": add})
    for version, actions in enumerate(commits):
        (path / f"_delta_log/{version:020}.json").write_text("".join(json.dumps(each) + "\n" for each in actions))


def cut_off(table: pa.Table, path: Path) -> None:
    arrow("zstd")(table, path)
    with path.open("r+b") as file:
        file.truncate(path.stat().st_size * 6 // 10)


FILES: dict[str, tuple[Shape, int, Writer]] = {
    "small": (taxi, 5_000, arrow("snappy")),
    "taxi": (taxi, 10_000_000, arrow("zstd")),
    "taxi-snappy-indexed": (taxi, 10_000_000, arrow("snappy", row_group_size=122_880, write_page_index=True)),
    "taxi-956-groups": (taxi, 10_000_000, arrow("zstd", row_group_size=10_470)),
    "text": (text, 300_000, arrow("snappy")),
    "nested": (nested, 1_000_000, arrow("zstd")),
    "wide": (wide, 2_000, arrow("snappy", row_group_size=100)),
    "duckdb": (taxi, 3_000_000, by_duckdb),
    "polars": (taxi, 3_000_000, by_polars),
    "gzip": (taxi, 3_000_000, arrow("gzip", compression_level=6)),
    "brotli": (taxi, 3_000_000, arrow("brotli", compression_level=5)),
    "lz4": (taxi, 3_000_000, arrow("lz4")),
    "delta-split": (taxi, 3_000_000, without_dictionaries),
    "decimal-int96": (ledger, 3_000_000, arrow("snappy", use_deprecated_int96_timestamps=True)),
    "tiny-pages": (taxi, 3_000_000, arrow("snappy", max_rows_per_page=100)),
    "folder": (taxi, 3_000_000, in_parts),
    "nulls": (sparse, 10_000_000, arrow("zstd")),
    "embeddings": (embeddings, 50_000, arrow("snappy")),
    "images": (images, 4_000, arrow("snappy", row_group_size=100)),
    "taxi-cut": (taxi, 10_000_000, cut_off),
    "taxi-10x": (taxi, 10_000_000, arrow("zstd", times=10)),
    "taxi-32x": (taxi, 10_000_000, arrow("zstd", times=32)),
    "text-zstd": (text, 500_000, arrow("zstd")),
    "keys": (keys, 5_000_000, arrow("snappy")),
    # pyarrow looks at a page's size only once in 1,024 values, so these all go into one dictionary page.
    "one-page": (photographs, 330, arrow("snappy")),
    "pictures": (images, 8_600, arrow("snappy")),
    "many-embeddings": (embeddings, 100_000, arrow("snappy")),
    "partitions": (sales, 2_000_000, in_partitions),
    "delta": (sales, 1_000_000, as_delta),
    "long-text": (documents, 1_000, arrow("zstd", use_dictionary=False, write_batch_size=16)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help=f"named for one of: {', '.join(FILES)}; with -tenth for fewer rows")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1)
    args = parser.parse_args()

    shape, rows, write = FILES[args.path.stem.removesuffix("-tenth")]
    scale = args.scale / 10 if args.path.stem.endswith("-tenth") else args.scale
    unfinished = args.path.parent / f"unfinished-{args.path.stem}"
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    write(
        shape(np.random.default_rng(args.seed), max(min(300, rows // 10), int(rows * scale))),
        unfinished / args.path.name,
    )
    (unfinished / args.path.name).rename(args.path)
    unfinished.rmdir()


if __name__ == "__main__":
    main()
