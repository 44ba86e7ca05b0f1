-- One run's forecasts, as they were kept.
-- Grain: that of the history table.
SELECT * EXCLUDE (y) FROM history WHERE input_end = getvariable('input_end')::TIMESTAMPTZ ORDER BY ALL
