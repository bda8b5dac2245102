"""Usage: same_arrow.py PARQUET ARROW... Fails unless pyarrow finds in each stream the table of the file before it."""

import sys
from itertools import batched

import pyarrow as pa
import pyarrow.parquet as pq


def compare(parquet: str, arrow: str) -> None:
    found = pa.ipc.open_stream(arrow).read_all()
    found.validate(full=True)
    wanted = pq.ParquetFile(parquet).read()
    # INT96 is exported as microseconds in a column with years that nanoseconds do not reach.
    coarse = pq.ParquetFile(parquet, coerce_int96_timestamp_unit="us").read()
    for index, field in enumerate(found.schema):
        if field.type == coarse.field(index).type:
            wanted = wanted.set_column(index, coarse.field(index), coarse.column(index))
    assert found.column_names == wanted.column_names
    for name, ours, theirs in zip(found.column_names, found.columns, wanted.columns, strict=True):
        # The labels of all row groups may not fit the writer's indices, so those are always 32 bits wide.
        if pa.types.is_dictionary(theirs.type):
            assert ours.type == pa.dictionary(pa.int32(), theirs.type.value_type, theirs.type.ordered), name
            assert ours.to_pylist() == theirs.to_pylist(), name
            continue
        # No batch is large enough to need 64-bit offsets.
        if "large_" in str(theirs.type):
            assert str(ours.type) == str(theirs.type).replace("large_", ""), (name, ours.type, theirs.type)
            theirs = theirs.cast(ours.type)
        assert ours.type == theirs.type, (name, ours.type, theirs.type)
        # NaN is unequal to itself, and so is compared as text.
        assert ours.equals(theirs) or repr(ours.to_pylist()) == repr(theirs.to_pylist()), name


def main() -> None:
    for parquet, arrow in batched(sys.argv[1:], 2):
        print(parquet)
        compare(parquet, arrow)


if __name__ == "__main__":
    main()
