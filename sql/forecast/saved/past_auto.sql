-- Saved models have no backtest.
SELECT NULL::VARCHAR AS unique_id, NULL::VARCHAR AS fold, NULL::TIMESTAMPTZ AS cutoff, NULL::INTEGER AS position, NULL::DOUBLE[] AS yhat WHERE false
