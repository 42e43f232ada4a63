"""`python -m api.usage TSV`: the share of counted uses of Paddle's names that resolve to working names here.

The table has the columns `name` and `uses`. A name from the table of unsupported names is a miss.
"""

import argparse
import csv

import paddle_adapter
from paddle_adapter.cli.scan import lack

TARGET = 0.97


def misses(uses):
    """The uses, name and reason of each name that does not work, the most used first."""
    paddle_adapter.install()
    return sorted([(count, name, reason) for name, count in uses.items() if (reason := lack(name))], reverse=True)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    with open(parser.parse_args(arguments).table, encoding="utf-8-sig", newline="") as file:
        uses = {row["name"]: int(row["uses"]) for row in csv.DictReader(file, delimiter="\t")}
    missed, total = misses(uses), sum(uses.values())
    for count, name, reason in missed:
        print(f"{count:6} {name} {reason}")
    working = total - sum(count for count, _, _ in missed)
    print(f"{len(uses) - len(missed)} of {len(uses)} names; {working} of {total} uses = {working / total:.2%}")
    return int(working / total < TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
