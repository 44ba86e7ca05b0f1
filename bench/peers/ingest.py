"""Reduces parts of task_usage to the same partial aggregates as tracecast, with polars or pandas.

Neither checks rows for bad values or takes a file's SHA-256, as tracecast does. Both trust the rows to be in order of time,
and take a task's last machine where tracecast looks for the latest.
"""

import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

PEAKS = {10: "max_memory", 12: "disk_space", 13: "max_cpu"}
COLUMNS = {0: "start", 1: "end", 2: "job", 3: "task", 4: "machine", 5: "cpu", 6: "memory", 11: "disk"} | PEAKS
NAMES = [COLUMNS.get(position, f"unused_{position}") for position in range(20)]
RATES = ["cpu", "memory", "disk"]
BUCKET_US = 300_000_000


def with_polars(path, out):
    import polars as pl

    schema = {name: pl.Int64 if position < 5 else pl.Float64 for position, name in enumerate(NAMES)}
    rows = pl.scan_csv(path, has_header=False, schema=schema, quote_char=None).select(COLUMNS.values()).collect().lazy()
    start, end, bucket = pl.col("start"), pl.col("end"), pl.col("bucket")

    def sums(rates):
        totals = [(pl.col(rate) * pl.col("span")).sum().alias(rate) for rate in rates]
        weights = [(pl.col("span") * pl.col(rate).is_not_null()).sum().alias(f"{rate}_span") for rate in rates]
        return totals + weights

    tasks = (
        rows.filter(end >= start)
        .with_columns(span=end - start)
        .group_by("job", "task")
        .agg(
            pl.col("span").sum(),
            end.max(),
            *sums(RATES),
            pl.col(PEAKS.values()).max(),
            pl.col(RATES[:2]).max().name.suffix("_highest"),
            pl.col("machine").last(),
        )
        .sort("job", "task")
    )
    machines = (
        rows.filter(end > start)
        .with_columns(bucket=pl.int_ranges(start - start % BUCKET_US, end, BUCKET_US))
        .explode("bucket", empty_as_null=True)
        .with_columns(span=pl.min_horizontal(end, bucket + BUCKET_US) - pl.max_horizontal(start, bucket))
        .group_by("machine", "bucket")
        .agg(*sums(RATES)[: len(RATES)], *[pl.col(rate).count().alias(f"{rate}_count") for rate in RATES])
        .sort("machine", "bucket")
    )
    tasks, machines = pl.collect_all([tasks, machines])
    tasks.write_parquet(f"{out}-tasks.parquet")
    machines.write_parquet(f"{out}-machines.parquet")
    return [len(tasks), tasks["cpu"].sum(), len(machines), machines["cpu"].sum()]


def with_pandas(path, out):
    import numpy as np
    import pandas as pd

    rows = pd.read_csv(path, header=None, names=NAMES, usecols=list(COLUMNS.values()))

    def weigh(frame, span, rates):
        totals = {rate: frame[rate] * span for rate in rates}
        return frame.assign(span=span, **totals, **{f"{rate}_span": span * frame[rate].notna() for rate in rates})

    def summed(rates):
        return {name: "sum" for rate in rates for name in (rate, f"{rate}_span")}

    spans = rows[rows.end >= rows.start]
    tasks = weigh(spans, spans.end - spans.start, RATES).assign(cpu_highest=spans.cpu, memory_highest=spans.memory)
    highest = dict.fromkeys(["end", "cpu_highest", "memory_highest", *PEAKS.values()], "max")
    tasks = tasks.groupby(["job", "task"]).agg({"span": "sum", "machine": "last", **highest, **summed(RATES)})

    spans = rows[rows.end > rows.start]
    counts = ((spans.end - 1) // BUCKET_US - spans.start // BUCKET_US + 1).to_numpy()
    pieces = spans.loc[spans.index.repeat(counts)]
    offsets = np.arange(len(pieces)) - np.repeat(np.cumsum(counts) - counts, counts)
    pieces = pieces.assign(bucket=(pieces.start // BUCKET_US + offsets) * BUCKET_US)
    shared = np.minimum(pieces.end, pieces.bucket + BUCKET_US) - np.maximum(pieces.start, pieces.bucket)
    pieces = pieces.assign(**{rate: pieces[rate] * shared for rate in RATES})
    counts = {f"{rate}_count": (rate, "count") for rate in RATES}
    machines = pieces.groupby(["machine", "bucket"]).agg(**{rate: (rate, "sum") for rate in RATES}, **counts)
    tasks.to_parquet(f"{out}-tasks.parquet", compression="zstd")
    machines.to_parquet(f"{out}-machines.parquet", compression="zstd")
    return [len(tasks), tasks.cpu.sum(), len(machines), machines.cpu.sum()]


def main():
    request = json.load(sys.stdin)
    library, files = request["library"], request["files"]
    version = __import__(library).__version__
    # polars releases the interpreter's lock and pandas does not.
    reduce, pool = (with_polars, ThreadPoolExecutor) if library == "polars" else (with_pandas, ProcessPoolExecutor)
    started = time.perf_counter()
    with pool(request["jobs"]) as workers:
        parts = list(workers.map(reduce, files, [Path(request["out"]) / str(index) for index in range(len(files))]))
    seconds = time.perf_counter() - started
    print(json.dumps({"version": version, "seconds": seconds, "totals": [float(sum(column)) for column in zip(*parts)]}))


if __name__ == "__main__":
    main()
