"""The benchmark's tables. The data is synthetic; another seed gives other values in the same shapes."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.random import Generator


def taxi(rng: Generator, rows: int) -> pa.Table:
    """Nineteen columns shaped like New York's yellow-cab trips, sorted by pickup time."""
    start = np.datetime64("2024-01-01", "s").astype("int64")
    pickup = np.sort(rng.integers(start, start + 91 * 86400, rows))
    miles = np.round(rng.lognormal(0.6, 0.85, rows), 2)
    fare = np.round(3 + 0.7 * np.floor(miles * 5 + rng.exponential(4, rows)), 2)
    tip = np.round(fare * rng.choice([0, 0.15, 0.2, 0.25], rows, p=[0.25, 0.1, 0.5, 0.15]), 2)
    missing = rng.random(rows) < 0.05
    zones = rng.dirichlet(np.full(263, 0.25))

    def pick(values: Any, weights: Any, dtype: str, mask: Any = None) -> pa.Array:
        return pa.array(rng.choice(np.array(values, dtype), rows, p=weights), mask=mask)

    def stamps(seconds: Any) -> pa.Array:
        return pa.array(seconds * 1_000_000, pa.timestamp("us"))

    return pa.table(
        {
            "VendorID": pick([1, 2, 6], [0.25, 0.749, 0.001], "i4"),
            "tpep_pickup_datetime": stamps(pickup),
            "tpep_dropoff_datetime": stamps(pickup + (miles * 200 + rng.exponential(300, rows)).astype("i8")),
            "passenger_count": pick([1, 2, 3, 4, 5], [0.77, 0.15, 0.04, 0.03, 0.01], "i8", missing),
            "trip_distance": miles,
            "RatecodeID": pick([1, 2, 5, 99], [0.94, 0.035, 0.015, 0.01], "i8", missing),
            "store_and_fwd_flag": pick(["N", "Y"], [0.996, 0.004], "U1", missing),
            "PULocationID": pick(range(1, 264), zones, "i4"),
            "DOLocationID": pick(range(1, 264), zones, "i4"),
            "payment_type": pick([0, 1, 2, 3, 4], [0.05, 0.78, 0.15, 0.005, 0.015], "i8"),
            "fare_amount": fare,
            "extra": pick([0, 1, 2.5, 3.5, 5], [0.45, 0.2, 0.25, 0.06, 0.04], "f8"),
            "mta_tax": pick([0, 0.5], [0.02, 0.98], "f8"),
            "tip_amount": tip,
            "tolls_amount": pick([0, 6.94], [0.93, 0.07], "f8"),
            "improvement_surcharge": pick([0.3, 1], [0.01, 0.99], "f8"),
            "total_amount": np.round(fare + tip + 4, 2),
            "congestion_surcharge": pick([0, 2.5], [0.08, 0.92], "f8", missing),
            "Airport_fee": pick([0, 1.75], [0.92, 0.08], "f8", missing),
        }
    )


def sentences(rng: Generator, count: int, mean_words: int) -> list[str]:
    letters = np.array(list("etaoinshrdlucmfwypvbgkqjxz"))
    words = np.array(["".join(rng.choice(letters[: 8 + i % 18], 2 + i % 9)) for i in range(30_000)], object)
    ends = np.cumsum(1 + rng.exponential(mean_words, count).astype(int))
    drawn = words[(rng.zipf(1.15, ends[-1]) - 1) % len(words)]
    return [" ".join(part) for part in np.split(drawn, ends[:-1])]


def text(rng: Generator, rows: int) -> pa.Table:
    """A language-model corpus: about a kilobyte of text a row."""
    return pa.table(
        {
            "id": [rng.bytes(16).hex() for _ in range(rows)],
            "url": [f"https://example.org/{a}/{b}" for a, b in rng.integers(0, 10**6, (rows, 2))],
            "text": sentences(rng, rows, 170),
            "score": rng.random(rows).astype("f4"),
        }
    )


def nested(rng: Generator, rows: int) -> pa.Table:
    """Events with a struct, a list of structs and a map."""

    def offsets(most: int) -> pa.Array:
        return pa.array(np.concatenate([[0], np.cumsum(rng.integers(0, most + 1, rows))]), pa.int32())

    def labels(prefix: str, numbers: Any) -> pa.Array:
        return pa.array([f"{prefix}{n}" for n in numbers])

    item_offsets, tag_offsets = offsets(6), offsets(3)
    items, tags = item_offsets[-1].as_py(), tag_offsets[-1].as_py()
    return pa.table(
        {
            "id": np.arange(rows),
            "user": pa.StructArray.from_arrays(
                [pa.array(rng.integers(0, 10**5, rows)), pa.array(rng.choice(["de", "fr", "jp", "us"], rows))],
                ["id", "country"],
            ),
            "items": pa.ListArray.from_arrays(
                item_offsets,
                pa.StructArray.from_arrays(
                    [labels("sku-", rng.integers(0, 5000, items)), pa.array(np.round(rng.exponential(20, items), 2))],
                    ["sku", "price"],
                ),
            ),
            "tags": pa.MapArray.from_arrays(
                tag_offsets, labels("k", np.arange(tags) % 7), pa.array(rng.integers(0, 100, tags).astype("i4"))
            ),
        }
    )


def wide(rng: Generator, rows: int, columns: int = 10_000) -> pa.Table:
    """A feature table whose footer, at twenty row groups, is over 20 MB."""
    return pa.table({f"feature_{i}": rng.random(rows).astype("f4") for i in range(columns)})


def ledger(rng: Generator, rows: int) -> pa.Table:
    """The taxi table with its money as decimals."""
    table = taxi(rng, rows)
    money = pa.decimal128(12, 2)
    return table.cast(pa.schema(f.with_type(money) if f.name.endswith("_amount") else f for f in table.schema))


def sparse(rng: Generator, rows: int) -> pa.Table:
    """Twenty measurements, each null in 97 rows of 100."""
    return pa.table(
        {f"m{i}": pa.array(np.round(rng.exponential(10, rows), 2), mask=rng.random(rows) < 0.97) for i in range(20)}
    )


def embeddings(rng: Generator, rows: int, width: int = 768) -> pa.Table:
    offsets = pa.array(np.arange(rows + 1) * width, pa.int32())
    vectors = pa.ListArray.from_arrays(offsets, rng.standard_normal(rows * width, "f4"))
    return pa.table({"id": np.arange(rows), "embedding": vectors})


def images(rng: Generator, rows: int) -> pa.Table:
    """About 50 kB a row that do not compress, as pictures do not."""
    pictures = [
        {"bytes": b"\xff\xd8\xff" + rng.bytes(rng.integers(20_000, 80_000)), "path": f"{row}.jpg"}
        for row in range(rows)
    ]
    return pa.table({"image": pictures, "label": rng.integers(0, 1000, rows)})


def keys(rng: Generator, rows: int) -> pa.Table:
    """Identifiers in no order, so that no bounds rule a row group out."""
    return pa.table({"id": rng.permutation(rows), "k": rng.integers(0, 1000, rows)})


def photographs(rng: Generator, rows: int) -> pa.Table:
    """One to five megabytes a row."""
    pictures = [b"\xff\xd8\xff" + rng.bytes(rng.integers(1_000_000, 5_000_000)) for _ in range(rows)]
    return pa.table({"id": np.arange(rows), "image": pa.array(pictures, pa.binary())})


def documents(rng: Generator, rows: int) -> pa.Table:
    """600 kB of text a row."""
    prose = " ".join(sentences(rng, 2_000, 170))
    starts = rng.integers(0, len(prose) - 600_000, rows)
    return pa.table({"text": [prose[start : start + 600_000] for start in starts]})


def sales(rng: Generator, rows: int) -> pa.Table:
    return pa.table({"id": np.arange(rows), "amount": rng.random(rows), "item": rng.choice(["tea", "jam"], rows)})
