-- When models are trained, and from which cutoffs each training then predicts. The backtest takes the
-- end of the history and validation what precedes it, each at most a third of what is left. Validation
-- wants seven horizons, and forecasts from some of its cutoffs. Series of one grain share these
-- cutoffs, unless that would miss them. The final fold starts from each series' own last value.
-- Grain: one row per series that is long enough, and fold.
WITH usable AS (
    FROM series_index
    ANTI JOIN lacking_regressors USING (unique_id)
    WHERE grain <> trained_grain OR observed >= getvariable('forecast.min_history')
),

spans AS (
    -- Medians, so that a few odd series cannot move the others' cutoffs.
    SELECT
        unique_id, grain, first_position, last_position,
        quantile_disc(last_position, 0.5) OVER same_grain AS shared_last,
        shared_last - quantile_disc(first_position, 0.5) OVER same_grain + 1 AS shared_length,
        -- The setting counts hours where days are trained beside them.
        greatest(getvariable('backtest.buckets')::INTEGER // CASE grain WHEN 'daily' THEN 24 ELSE 1 END, 1) AS wanted
    FROM usable
    WHERE grain = trained_grain
    WINDOW same_grain AS (PARTITION BY grain)
),

sizes AS (
    SELECT
        unique_id, grain, last_position, wanted,
        least(wanted, shared_length // 3) AS shared_tested,
        abs(last_position - shared_last) < shared_tested
            AND first_position + getvariable('forecast.min_history') <= shared_last - shared_tested + 1 AS is_shared,
        CASE WHEN is_shared THEN shared_last ELSE last_position END AS last,
        CASE WHEN is_shared THEN shared_length ELSE last_position - first_position + 1 END AS length,
        least(wanted, length // 3) AS tested,
        least(greatest(wanted, 7 * CASE grain WHEN 'daily' THEN 8 ELSE getvariable('horizon') END), (length - tested) // 3) AS validated
    FROM spans
),

trained AS (
    SELECT unique_id AS trained_id, grain, fold, cutoff, last_cutoff, last_target, cutoffs
    FROM sizes, (
        VALUES
            ('validation', last - tested - validated, last - tested - 1, last, least(greatest(wanted, 24), CASE getvariable('forecast.effort') WHEN 'fast' THEN 56 END)),
            ('backtest', last - tested, least(last, last_position) - 1, last, tested),
            ('final', last_position, last_position, NULL, 1)
    ) AS folds (fold, cutoff, last_cutoff, last_target, cutoffs)
)

SELECT
    unique_id::VARCHAR AS unique_id,
    fold::VARCHAR AS fold,
    cutoff::INTEGER AS cutoff,
    last_cutoff::INTEGER AS last_cutoff,
    last_target::INTEGER AS last_target,
    ds_end::TIMESTAMPTZ AS known_until,
    least(cutoffs, last_cutoff - cutoff + 1)::INTEGER AS cutoffs,
    CASE
        WHEN getvariable('forecast.effort') = 'fast' OR measure = 'used' THEN 'fast'
        WHEN measure IS NULL THEN 'series'
        WHEN measure = 'requested' THEN 'requests'
        ELSE 'load'
    END::VARCHAR AS ensemble
FROM usable
-- Days that are summed from hours follow the hours' folds.
JOIN trained USING (trained_id)
LEFT JOIN timeline ON timeline.grain = trained.grain AND timeline.position = cutoff
ORDER BY unique_id, known_until, fold
