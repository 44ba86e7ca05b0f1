-- What an owner held, as a mean over each sixtieth of the input.
-- Grain: one row per owner and period in which they held any.
WITH input AS (
    SELECT epoch(max(ends_at)) AS end_s, 3600 * ceil(greatest(end_s - epoch(min(starts_at)), 1) / 60 / 3600) AS period_s FROM coverage
),

spans AS (
    SELECT
        owner, amount, end_s, period_s,
        greatest(end_s - coalesce(epoch(ended_at), end_s), 0) / period_s AS newest,
        least((end_s - epoch(started_at)) / period_s, 60) AS oldest
    FROM (SELECT * REPLACE (coalesce(owner, '(none)') AS owner), CASE getvariable('resource') WHEN 'cpu' THEN cpu_held WHEN 'gpu' THEN gpu_held ELSE nodes END AS amount FROM attempts), input
    WHERE is_picked(owner) AND amount > 0 AND started_at IS NOT NULL AND (ended_at IS NOT NULL OR state = 'running')
)

SELECT
    owner, to_timestamp(end_s - (ago + 1) * period_s) AS time, to_timestamp(end_s - ago * period_s) AS until,
    sum((amount * (least(oldest, ago + 1) - greatest(newest, ago)))::DECIMAL(38, 9))::DOUBLE AS held
FROM (SELECT *, unnest(range(floor(newest)::BIGINT, ceil(oldest)::BIGINT)) AS ago FROM spans WHERE oldest > newest)
GROUP BY ALL
ORDER BY owner, time
