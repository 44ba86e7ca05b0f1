# Forecasts any CSV or Parquet table of unique_id, ds, y. Each series' step is inferred.
#   tracecast run series --source FILE
source:
  format: series
forecast:
  horizon: 24
backtest:
  buckets: 168
  whole_horizons: true
