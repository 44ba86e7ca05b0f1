-- The series that a unit works on, numbered as in `unique_ids`, with positions from each one's first value.
-- Grain: one row per series.
SELECT
    (list_position(getvariable('unique_ids'), unique_id) - 1)::INTEGER AS number,
    unique_id,
    any_value(step_s) AS step_s,
    epoch(any_value(last_ds)) AS last_s,
    any_value(seasons) AS seasons,
    any_value(measure) AS measure,
    (any_value(last_position - first_position) + 1)::INTEGER AS length,
    list(
        {name: fold, cutoff: cutoff - first_position, last_cutoff: last_cutoff - first_position, last_target: last_target - first_position, cutoffs: cutoffs}
        ORDER BY known_until, fold
    ) AS folds,
    coalesce(any_value(events), []) AS events
FROM series_index
JOIN folds USING (unique_id)
LEFT JOIN (
    SELECT unique_id, list({position: position - first_position, name: name, share: share, factor: factor, is_gap: is_gap} ORDER BY position, name, factor, share) AS events
    FROM event_buckets
    JOIN series_index USING (unique_id)
    WHERE list_contains(getvariable('unique_ids'), unique_id)
    GROUP BY unique_id
) USING (unique_id)
WHERE list_contains(getvariable('unique_ids'), unique_id)
GROUP BY unique_id
ORDER BY number
