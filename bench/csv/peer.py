"""Times Ingot's CSV reader beside pandas.read_csv. Usage: peer.py PATH_OF_CSV_BENCH"""

import json
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

REPEATS = 3


def ingot(*arguments: object) -> dict[str, float]:
    output = subprocess.check_output([sys.argv[1], *map(str, arguments)])
    result: dict[str, float] = json.loads(output)
    return result


def pandas_seconds(table: Path) -> float:
    # Imported late: a child process's peak memory starts from its parent's.
    import pandas

    return min(timeit.repeat(lambda: pandas.read_csv(table), number=1, repeat=REPEATS))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.csv"
        print("write 10 million rows of 2:", ingot("write", table, 10_000_000, 2))
        print("stream them:", ingot("stream", table))

        ingot("write", table, 460_000, 20)
        ours = min(
            (ingot("read", table) for _ in range(REPEATS)),
            key=lambda run: run["seconds"],
        )
        theirs = pandas_seconds(table)
        print(f"read {table.stat().st_size / 1e6:.0f} MB:", ours)
        print(
            f"pandas.read_csv: {theirs:.4f} s, {theirs / ours['seconds']:.2f} times as long"
        )


if __name__ == "__main__":
    main()
