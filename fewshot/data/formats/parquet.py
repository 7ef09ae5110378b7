"""Parquet tables."""

from collections.abc import Iterator
from itertools import chain

from fewshot.data.formats.decoding import InputFile
from fewshot.data.formats.limits import check_depth
from fewshot.data.formats.records import Record
from fewshot.data.formats.request import ReadRequest
from fewshot.errors import FewshotError


def parquet_records(file: InputFile, request: ReadRequest) -> Iterator[Record]:
    """A record for each row, read in small batches."""
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    with file.open_bytes() as stream:
        try:
            table = ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            is_nested = any(column.type.num_fields for column in table.schema_arrow)
            batches = table.iter_batches(256, use_threads=False)
            for number, row in enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), 1):
                where = f"{file.path}, row {number}"
                if is_nested:
                    check_depth(row, where)
                yield Record(where, row)
        except (ArrowException, OSError):
            raise FewshotError(f"{file.path} is damaged or is not a Parquet file; write it again.") from None
