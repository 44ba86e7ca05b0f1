-- The stretches of time for which the files hold every request. No file says where its window ends, so a short
-- silence between two files counts as quiet and a long one as a missing file.
-- Grain: one row per stretch.
WITH files AS (
    SELECT
        first_at,
        last_at,
        file,
        epoch(first_at) - epoch(max(last_at) OVER earlier) > getvariable('source.max_gap_h') * 3600 AS follows_hole
    FROM source_files
    WHERE last_at IS NOT NULL
    WINDOW earlier AS (ORDER BY first_at, file ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
),

numbered AS (
    SELECT *, count(*) FILTER (follows_hole) OVER (ORDER BY first_at, file) AS stretch FROM files
)

SELECT
    NULL::INTEGER AS first_part,
    NULL::INTEGER AS last_part,
    min(first_at)::TIMESTAMPTZ AS starts_at,
    max(last_at)::TIMESTAMPTZ AS ends_at
FROM numbered
GROUP BY stretch
ORDER BY starts_at
