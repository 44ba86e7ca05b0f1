-- The share of stragglers among labelled tasks, by the size of their job.
-- Grain: one row per power of ten.
SELECT
    CASE WHEN decade = 0 THEN '1' ELSE format('{:,} to {:,}', (10 ** (decade - 1))::BIGINT + 1, (10 ** decade)::BIGINT) END AS size,
    count(*)::INTEGER AS jobs,
    sum(long_tails) / sum(tasks) AS long_tail,
    (sum(stragglers) - sum(long_tails)) / sum(tasks) AS only_hungry
FROM (SELECT *, ceil(log10(tasks)) AS decade FROM jobs WHERE is_complete AND tasks > 0)
GROUP BY decade
ORDER BY decade
