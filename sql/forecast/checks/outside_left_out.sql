-- Says how much of someone else's forecasts the backtest has nothing to set beside.
SELECT format('Forecasts of forecast.outside that are not scored, since the backtest lacks their series, cutoff or bucket: {}. backtest.buckets and forecast.horizon set its reach.', count(*)) AS message
FROM outside_forecasts
ANTI JOIN (FROM backtests WHERE model = 'naive') USING (unique_id, cutoff, ds)
HAVING count(*) > 0
