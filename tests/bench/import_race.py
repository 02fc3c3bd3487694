#!/usr/bin/env python3
"""Times `tickmark-cli import` of a table as CSV, as ten times its rows, and as a workbook, beside pandas.

    python tests/bench/import_race.py TABLE.csv      needs pandas, openpyxl, GNU time and a build in build/

The table's first column names the company. Our time is the whole process, with saving; that of pandas is the
one call. Each is the least of the repeats.
"""
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import openpyxl
import pandas

CLI = Path(__file__).resolve().parents[2] / "build" / "bin" / "tickmark-cli"


def timed(action):
    start = time.perf_counter()
    result = action()
    return time.perf_counter() - start, result


def ours(file, folder):
    """Seconds, and the peak memory in MB."""
    project = Path(folder, "race.tickmark")
    project.unlink(missing_ok=True)
    command = ["/usr/bin/time", "-f", "%M", CLI, "import", project, file]
    seconds, done = timed(lambda: subprocess.run(command, check=True, capture_output=True))
    return seconds, int(done.stderr.split()[-1]) / 1024


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    table = pandas.read_csv(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        tenfold, workbook = Path(folder, "tenfold.csv"), Path(folder, "table.xlsx")
        header, *rows = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines(keepends=True)
        tenfold.write_text(header + "".join(f"{copy}{row}" for copy in "ABCDEFGHIJ" for row in rows), encoding="utf-8")
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [list(table.columns), *table.itertuples(index=False)]:
            sheet.append(row)
        book.save(workbook)
        print("| File | Ours, s | Ours, MB | pandas, s |\n|---|--:|--:|--:|")
        for name, file, read, repeats in [("CSV", sys.argv[1], pandas.read_csv, 3), ("Tenfold CSV", tenfold, pandas.read_csv, 1),
                                          ("XLSX", workbook, pandas.read_excel, 1)]:
            seconds, megabytes = min(ours(file, folder) for _ in range(3))
            theirs = min(timed(lambda: read(file))[0] for _ in range(repeats))
            print(f"| {name} | {seconds:.2f} | {megabytes:.0f} | {theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
