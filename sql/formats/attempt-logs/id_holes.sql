-- The times over which a scheduler's job ids jump, so that the jobs between are in no file. That says nothing in a dump of
-- some partitions or users, whose ids always jump, so the ids before have to be unbroken for most of the time. A task
-- of an array takes an id when it starts, and so may a submit that is refused.
-- Grain: one row per hole.
WITH jobs AS (
    SELECT
        cluster, min(submit_us) AS submit_us,
        try_cast(regexp_extract(job_id, '(\d+)(\+\d+)?$', 1) AS BIGINT) + coalesce(try_cast(split_part(job_id, '+', 2) AS BIGINT), 0) AS number
    FROM listed_attempts
    WHERE submits > 0
    GROUP BY cluster, job_id
),

rising AS (
    -- A requeued job comes with an old id.
    FROM jobs
    QUALIFY number > coalesce(max(number) OVER (PARTITION BY cluster ORDER BY submit_us, number ROWS BETWEEN 20 PRECEDING AND 1 PRECEDING), -1)
),

array_starts AS (
    SELECT at_us, sum(count(*)) OVER (ORDER BY at_us) AS started
    FROM (SELECT min(coalesce(start_us, end_us)) AS at_us FROM listed_attempts WHERE task <> '0' GROUP BY job_id, task)
    WHERE at_us IS NOT NULL
    GROUP BY at_us
),

steps AS (
    SELECT
        cluster, number,
        row_number() OVER in_order // 1000 AS thousand,
        lag(submit_us) OVER in_order AS from_us,
        submit_us AS until_us,
        number - lag(number) OVER in_order - 1 - (coalesce(started, 0) - lag(coalesce(started, 0)) OVER in_order) AS missing
    FROM rising
    ASOF LEFT JOIN array_starts ON submit_us >= at_us
    WINDOW in_order AS (PARTITION BY cluster ORDER BY submit_us, number)
),

weighed AS MATERIALIZED (
    SELECT *, least(until_us - from_us, 3600000000) AS weight, missing >= 5 AND until_us - from_us >= 600000000 AS is_jump
    FROM steps
    WHERE until_us >= (SELECT epoch_us(min(first_at)) FROM source_files)
)

SELECT from_us, until_us
FROM weighed
-- Jumps are rare, and the window is slow.
SEMI JOIN (SELECT cluster AS jumping, unnest([thousand - 1, thousand]) AS near FROM weighed WHERE is_jump)
    ON jumping IS NOT DISTINCT FROM cluster AND near = thousand
WINDOW before AS (PARTITION BY cluster ORDER BY until_us, number ROWS BETWEEN 1000 PRECEDING AND 1 PRECEDING)
QUALIFY is_jump
    AND count(missing) OVER before >= 5
    AND sum(CASE WHEN missing <= 0 THEN weight END) OVER before >= 0.6 * sum(weight) OVER before
    -- A tenth of the jobs that so long a time usually brings.
    AND missing >= 0.1 * (until_us - from_us) / avg(weight) OVER before
ORDER BY ALL
