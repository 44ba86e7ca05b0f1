-- The stretches of time for which the files hold every request. No file says where its window ends, so a short
-- silence between two files counts as quiet and a long one as a missing file. `id_holes` are cut out.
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
),

stretches AS (
    SELECT min(first_at) AS first_at, max(last_at) AS last_at FROM numbered GROUP BY stretch
),

between_holes AS (
    SELECT max(until_us) OVER (ORDER BY from_us NULLS LAST, until_us ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS after_us, from_us AS before_us
    FROM (FROM id_holes UNION ALL SELECT NULL, NULL)
)

SELECT
    NULL::INTEGER AS first_part,
    NULL::INTEGER AS last_part,
    greatest(first_at, make_timestamptz(after_us))::TIMESTAMPTZ AS starts_at,
    least(last_at, make_timestamptz(before_us))::TIMESTAMPTZ AS ends_at
FROM stretches, between_holes
WHERE starts_at <= ends_at
ORDER BY starts_at
