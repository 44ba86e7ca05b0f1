"""Backtests statsforecast's models on a CSV of unique_id, ds, y, and writes their forecasts to a long CSV."""

import json
import sys
import time

import pandas as pd
import statsforecast
from statsforecast import StatsForecast
from statsforecast.models import MSTL, AutoARIMA, AutoETS, AutoTheta


def backtest(series, model, request):
    """Fits once, on the values up to the first cutoff, and applies that fit at every cutoff."""
    forecaster = StatsForecast(models=[model], freq="h", n_jobs=request["jobs"])
    wide = forecaster.cross_validation(
        df=series, h=request["horizon"], n_windows=request["cutoffs"], step_size=1, refit=False
    )
    return wide.rename(columns={model.alias: "yhat"}).assign(model=f"statsforecast {model.alias}")


def main():
    request = json.load(sys.stdin)
    series = pd.read_csv(request["source"], parse_dates=["ds"])
    models = [
        AutoETS(season_length=24),
        AutoTheta(season_length=24),
        AutoARIMA(season_length=24),
        MSTL(season_length=[24, 168]),
    ]
    forecasts, seconds = [], {}
    for model in models:
        start = time.perf_counter()
        forecasts.append(backtest(series, model, request))
        seconds[model.alias] = time.perf_counter() - start
        print(f"{model.alias}: {seconds[model.alias]:.1f} s", file=sys.stderr)
    pd.concat(forecasts)[["unique_id", "model", "cutoff", "ds", "yhat"]].to_csv(request["out"], index=False)
    print(json.dumps({"version": statsforecast.__version__, "seconds": seconds}))


if __name__ == "__main__":
    main()
