-- When models are trained, and from which cutoffs each training then predicts. The backtest takes the
-- end of the history and validation what precedes it, each at most a third of what is left. Series of
-- one grain share these cutoffs. The final fold starts from each series' own last value.
-- Grain: one row per series that is long enough, and fold.
WITH usable AS (
    FROM series_index
    WHERE grain <> trained_grain OR observed >= getvariable('forecast.min_history')
),

spans AS (
    -- Medians, so that one series with a stray date cannot move the others' cutoffs.
    SELECT
        grain,
        quantile_disc(last_position, 0.5) AS last,
        last - quantile_disc(first_position, 0.5) + 1 AS length,
        max(last_position) AS latest,
        -- The setting counts hours where days are trained beside them.
        greatest(getvariable('backtest.buckets')::INTEGER // CASE grain WHEN 'daily' THEN 24 ELSE 1 END, 1) AS wanted
    FROM usable
    WHERE grain = trained_grain
    GROUP BY grain
),

sizes AS (
    SELECT *, least(wanted, length // 3) AS tested, least(wanted, (length - tested) // 3) AS validated FROM spans
),

shared AS (
    SELECT grain, fold, cutoff, last_cutoff, last
    FROM sizes, (
        VALUES
            ('validation', last - tested - validated, last - tested - 1),
            ('backtest', last - tested, last - 1),
            ('final', latest, latest)
    ) AS folds (fold, cutoff, last_cutoff)
)

SELECT
    unique_id::VARCHAR AS unique_id,
    fold::VARCHAR AS fold,
    CASE fold WHEN 'final' THEN last_position ELSE cutoff END::INTEGER AS cutoff,
    CASE fold WHEN 'final' THEN last_position ELSE least(last_cutoff, last_position - 1) END::INTEGER AS last_cutoff,
    CASE WHEN fold <> 'final' THEN last END::INTEGER AS last_target,
    ds_end::TIMESTAMPTZ AS known_until
FROM usable
JOIN shared ON shared.grain = usable.trained_grain
JOIN timeline ON timeline.grain = shared.grain AND timeline.position = shared.cutoff
ORDER BY unique_id, known_until, fold
