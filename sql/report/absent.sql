-- Empty stand-ins for the tables without which a query still has something to show. Saved models have no backtest, and
-- a fleet may have no forecasts.
CREATE VIEW IF NOT EXISTS leaderboard AS SELECT '' AS unique_id, '' AS model, 0.0 AS mae, 0.0 AS wape, 0.0 AS vs_naive, 0.0 AS vs_seasonal_naive WHERE false;
CREATE VIEW IF NOT EXISTS machine_forecasts AS SELECT '' AS machine_id, '' AS metric, '' AS model, now() AS ds, 0.0 AS yhat WHERE false;
CREATE VIEW IF NOT EXISTS machine_peaks AS SELECT '' AS machine_id, '' AS metric, today() AS day, 0.0 AS level, 0.0 AS median WHERE false;
CREATE VIEW IF NOT EXISTS machine_peak_backtests AS FROM machine_peaks WHERE false;
CREATE VIEW IF NOT EXISTS machine_watchlist AS
SELECT '' AS machine_id, '' AS metric, '' AS status, 0.0 AS peak, 0.0 AS peak_upper, now() AS peak_at, now() AS last_seen_at WHERE false;
CREATE VIEW IF NOT EXISTS machine_sizing AS
SELECT '' AS machine_id, '' AS metric, '' AS advice, '' AS unit, unnest({size: 0.0, needed: 0.0, freed: 0.0, money_freed: 0.0, short_share: 0.0, level: 0.0}) WHERE false;
