"""Backtests one peer on a CSV of unique_id, ds, y, and writes its forecasts to a long CSV."""

import json
import sys

import pandas as pd


def mstl(series, request):
    from statsforecast import StatsForecast
    from statsforecast.models import MSTL

    forecaster = StatsForecast(models=[MSTL(season_length=[24, 168], alias="yhat")], freq="h", n_jobs=request["jobs"])
    return forecaster.cross_validation(
        df=series, h=request["horizon"], n_windows=request["cutoffs"], step_size=request["stride"], refit=False
    )


def lightgbm(series, request):
    """One recursive model on absolute error, over lags and rolling means of series that are each scaled by their own past."""
    from lightgbm import LGBMRegressor
    from mlforecast import MLForecast
    from mlforecast.lag_transforms import RollingMean, SeasonalRollingQuantile
    from mlforecast.target_transforms import LocalStandardScaler

    forecaster = MLForecast(
        models={"yhat": LGBMRegressor(objective="l1", n_estimators=200, n_jobs=request["jobs"], verbose=-1)},
        freq="h",
        lags=[1, 2, 3, 24, 48, 168],
        lag_transforms={
            1: [RollingMean(6), RollingMean(24)],
            24: [SeasonalRollingQuantile(0.5, season_length=24, window_size=7, min_samples=1)],
        },
        date_features=["hour", "dayofweek"],
        target_transforms=[LocalStandardScaler()],
        num_threads=request["jobs"],
    )
    return forecaster.cross_validation(
        df=series, h=request["horizon"], n_windows=request["cutoffs"], step_size=request["stride"], refit=False
    )


def main():
    request = json.load(sys.stdin)
    series = pd.read_csv(request["source"], parse_dates=["ds"])
    forecasts = {"mstl": mstl, "lightgbm": lightgbm}[request["peer"]](series, request)
    forecasts.assign(model=request["model"])[["unique_id", "model", "cutoff", "ds", "yhat"]].to_csv(request["out"], index=False)


if __name__ == "__main__":
    main()
