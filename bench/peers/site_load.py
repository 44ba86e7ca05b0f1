"""Makes load_hourly from daily dumps of sacct, with polars: held, its peak, queued and used, in all and by partition.

It knows this one layout, checks no row, and keeps nothing for the next night.
"""

import json
import sys
import time

import polars as pl

HOUR = 3600
RESOURCES = ["cpu", "memory", "gpu", "nodes"]


def tres(column, name):
    return pl.col(column).str.extract(rf"(?:^|,){name}=(\d+)").cast(pl.Float64)


def seconds(column):
    parts = pl.col(column).str.extract_groups(r"(?:(\d+)-)?(\d+):(\d+):(\d+)").struct
    return sum(parts[index].cast(pl.Int64).fill_null(0) * unit for index, unit in enumerate([86400, HOUR, 60, 1]))


def read_jobs(path):
    rows = pl.scan_csv(path, separator="|", quote_char=None, infer_schema=False)
    is_step = pl.col("JobID").str.contains(".", literal=True)
    peaks = (
        rows.filter(is_step)
        .group_by(pl.col("JobID").str.split(".").list.first())
        .agg(memory_used=tres("TRESUsageInTot", "mem").max() / 2**30)
    )
    jobs = rows.filter(~is_step).select(
        "JobID",
        "Partition",
        pl.col("Eligible", "Start", "End").cast(pl.Int64, strict=False),
        cpu=tres("ReqTRES", "cpu"),
        memory=tres("ReqTRES", "mem") / 1024,
        gpu=tres("ReqTRES", "gres/gpu").fill_null(0),
        nodes=tres("ReqTRES", "node"),
        cpu_used=(seconds("TotalCPU") / seconds("Elapsed")).fill_nan(0),
    )
    return jobs.join(peaks, on="JobID", how="left").collect()


def hourly(jobs, start, end, amounts, hours):
    """The mean and the peak of each amount's sum, by group and hour."""
    edges = pl.concat(
        [
            jobs.select("group", *[(sign * pl.col(column).fill_null(0)).alias(name) for name, column in amounts.items()], at=at)
            for at, sign in [(start, 1), (end, -1)]
        ]
        + [hours],
        how="diagonal",
    )
    names = list(amounts)
    length = (pl.col("at").shift(-1) - pl.col("at")).over("group")
    return (
        edges.group_by("group", "at")
        .agg(pl.col(names).sum())
        .sort("group", "at")
        .with_columns(pl.col(names).cum_sum().over("group"), length=length)
        .group_by("group", hour=pl.col("at") // HOUR * HOUR)
        .agg((pl.col(names) * pl.col("length")).sum() / HOUR, pl.col(names).max().name.suffix("_peak"))
    )


def main():
    request = json.load(sys.stdin)
    started = time.perf_counter()
    jobs = pl.concat([read_jobs(path) for path in request["files"]]).unique("JobID", keep="last")
    first, last = jobs["Eligible"].min(), max(jobs[column].max() for column in ["Eligible", "Start", "End"])
    jobs = pl.concat([jobs.lazy().with_columns(group=group) for group in [pl.lit("all"), pl.col("Partition")]])
    hours = jobs.select(pl.col("group").unique()).join(pl.LazyFrame({"at": range(first // HOUR * HOUR, last + HOUR, HOUR)}), how="cross")
    start, end = pl.col("Start").fill_null(last), pl.col("End").fill_null(last)
    held = hourly(jobs, start, end, {f"held_{name}": name for name in RESOURCES} | {"used_cpu": "cpu_used", "used_memory": "memory_used"}, hours)
    queued = hourly(jobs, pl.col("Eligible"), start, {f"queued_{name}": name for name in RESOURCES}, hours)
    load = held.join(queued, on=["group", "hour"]).sort("group", "hour").collect()
    load.write_parquet(request["out"])
    taken = time.perf_counter() - started
    whole = load.filter(pl.col("group") == "all", pl.col("hour") < request["until"])
    totals = [whole[name].sum() for name in ["held_cpu", "held_cpu_peak", "queued_cpu", "used_cpu", "held_memory", "used_memory"]]
    print(json.dumps({"version": pl.__version__, "seconds": taken, "totals": totals}))


if __name__ == "__main__":
    main()
