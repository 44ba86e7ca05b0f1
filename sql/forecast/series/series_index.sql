-- How much history each series has, and which cycles its step allows.
-- Grain: one row per series.
WITH spans AS (
    SELECT
        unique_id,
        grain,
        part_of,
        resource,
        class,
        measure,
        group_by,
        group_name,
        min(ds) FILTER (y IS NOT NULL) AS first_ds,
        max(ds) FILTER (y IS NOT NULL) AS last_ds,
        min(position) FILTER (y IS NOT NULL) AS first_position,
        max(position) FILTER (y IS NOT NULL) AS last_position,
        count(DISTINCT ds) FILTER (y IS NOT NULL) AS observed,
        sum(duplicates) AS duplicates
    FROM series
    JOIN timeline USING (grain, ds)
    GROUP BY ALL
)

SELECT
    unique_id::VARCHAR AS unique_id,
    part_of::VARCHAR AS part_of,
    grain::VARCHAR AS grain,
    trained_grain::VARCHAR AS trained_grain,
    step_s::INTEGER AS step_s,
    [
        (cycle // step)::INTEGER
        FOR cycle IN CASE WHEN months > 0 THEN [12] WHEN getvariable('forecast.weekly') THEN [86400, 604800] ELSE [86400] END
        IF cycle > step AND cycle % step = 0
    ] AS seasons,
    first_ds::TIMESTAMPTZ AS first_ds,
    last_ds::TIMESTAMPTZ AS last_ds,
    first_position::INTEGER AS first_position,
    last_position::INTEGER AS last_position,
    observed::INTEGER AS observed,
    coalesce(last_position - first_position + 1 - observed, 0)::INTEGER AS gaps,
    duplicates::INTEGER AS duplicates,
    resource::VARCHAR AS resource,
    class::VARCHAR AS class,
    measure::VARCHAR AS measure,
    group_by::VARCHAR AS group_by,
    group_name::VARCHAR AS group_name,
    CASE
        WHEN grain = trained_grain THEN unique_id
        ELSE max(unique_id) FILTER (grain = trained_grain) OVER (PARTITION BY resource, class, measure, group_by, group_name)
    END::VARCHAR AS trained_id
FROM spans
JOIN (SELECT *, CASE WHEN months > 0 THEN months ELSE step_s END AS step FROM grains) USING (grain)
ORDER BY unique_id
