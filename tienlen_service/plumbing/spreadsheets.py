"""Small tables as CSV files that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable


def csv_file(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([columns, *rows])
    # Without the byte-order mark, Excel reads UTF-8 in a local code page.
    return "\ufeff" + out.getvalue()
