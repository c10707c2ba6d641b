"""Small tables as CSV files that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable

from django.http import HttpResponse


def csv_file(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([columns, *rows])
    # Without the byte-order mark, Excel reads UTF-8 in a local code page.
    return "\ufeff" + out.getvalue()


def csv_download(text: str, filename: str) -> HttpResponse:
    return HttpResponse(
        text,
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{filename}"'},
    )
