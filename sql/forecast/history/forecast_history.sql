-- Earlier runs' forecasts beside what happened. `y` is null until its bucket is complete, and has the labels that it last had.
-- Grain: one row per run, series, model and step.
SELECT
    input_end::TIMESTAMPTZ AS input_end,
    unique_id::VARCHAR AS unique_id,
    model::VARCHAR AS model,
    cutoff::TIMESTAMPTZ AS cutoff,
    ds::TIMESTAMPTZ AS ds,
    step::INTEGER AS step,
    yhat::DOUBLE AS yhat,
    q10::DOUBLE AS q10,
    q50::DOUBLE AS q50,
    q90::DOUBLE AS q90,
    q95::DOUBLE AS q95,
    level::DOUBLE AS level,
    y::DOUBLE AS y
FROM shown_forecasts
LEFT JOIN (SELECT id AS unique_id, ds, y FROM known_actuals) USING (unique_id, ds)
ORDER BY input_end, unique_id, model, step
