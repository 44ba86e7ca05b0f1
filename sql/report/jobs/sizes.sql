-- The share of stragglers among labelled tasks, by the size of their job.
-- Grain: one row per power of ten.
SELECT
    format('up to {:,}', (10 ** decade)::BIGINT) AS size,
    count(*) AS jobs,
    sum(long_tails) / sum(tasks) AS long_tail,
    (sum(stragglers) - sum(long_tails)) / sum(tasks) AS only_hungry
FROM (SELECT *, ceil(log10(tasks)) AS decade FROM jobs WHERE is_complete AND tasks > 1)
GROUP BY decade
ORDER BY decade
