-- A series can do without a few rows that cannot be read, or are dated in the future. With more, or with a number
-- that may be read two ways, the fault is the file's, and the series keeps its problem.
-- Grain: one row per sample.
WITH dated AS (
    SELECT *, coalesce(sampled_at > now() + INTERVAL 1 DAY AND (y IS NOT NULL OR getvariable('has_regressors') IS NOT true), false) AS is_future FROM samples
)

SELECT
    * EXCLUDE (problem, is_future),
    CASE
        WHEN dated.problem IS NOT NULL AND count(dated.problem) OVER own <= 0.05 * count(*) OVER own AND NOT bool_or(is_ambiguous) OVER own
            THEN split_part(dated.problem, '. ', 1)
        WHEN is_future AND count(*) FILTER (is_future) OVER own <= greatest(0.05 * count(*) OVER own, 1) THEN format('data row {} is dated in the future', ordinal)
    END AS set_aside,
    CASE WHEN set_aside IS NULL THEN dated.problem END AS problem
FROM dated
WINDOW own AS (PARTITION BY unique_id)
