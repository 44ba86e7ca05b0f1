-- A log of jobs, as the rules see any input.
CREATE TABLE extent AS SELECT max(ends_at) AS input_end, min(starts_at) AS input_start, (SELECT count(*) FROM attempts) AS rows, 'attempts' AS what FROM coverage;

CREATE VIEW holes AS
SELECT 'input' AS subject, lag(ends_at) OVER (ORDER BY starts_at) AS from_at, starts_at AS until_at FROM coverage;

-- How much more each owner held over the last day than over the week before.
CREATE VIEW changes AS
WITH spans AS (
    SELECT
        coalesce('owner ' || owner, 'account ' || account, 'partition ' || "partition") AS who,
        cpu_held AS cpu, memory_held AS memory, gpu_held AS gpu, nodes::DOUBLE AS nodes,
        greatest(epoch(input_end) - epoch(coalesce(ended_at, input_end)), 0) / 86400 AS newest,
        (epoch(input_end) - epoch(started_at)) / 86400 AS oldest,
        least(greatest((epoch(input_end) - epoch(input_start)) / 86400, 2), 8) AS days
    FROM attempts, extent
    WHERE started_at < input_end AND (state = 'running' OR ended_at > input_end - INTERVAL 8 DAY)
)
SELECT resource, who, sum((amount * (
    greatest(least(oldest, 1) - newest, 0) - greatest(least(oldest, days) - greatest(newest, 1), 0) / (days - 1)
))::DECIMAL(38, 9))::DOUBLE AS change
FROM spans UNPIVOT (amount FOR resource IN (cpu, memory, gpu, nodes))
WHERE who IS NOT NULL
GROUP BY ALL;
