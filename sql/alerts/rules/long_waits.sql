-- The mean wait of the attempts that started in the last day or still wait, against the same for each of the 28 before.
-- One that still waits counts with its time so far, so a queue in which nothing starts shows too.
WITH queued AS (
    SELECT
        "partition",
        epoch(input_end) - epoch(queued_at) AS age_s,
        greatest(epoch(input_end) - epoch(coalesce(started_at, ended_at, input_end)), 0) AS left_s,
        started_at IS NULL AND ended_at <= input_end AS was_withdrawn
    FROM attempts, extent
    WHERE submits > 0 AND queued_at <= input_end AND (wait_s IS NOT NULL OR started_at IS NULL AND state IS NOT NULL)
        AND coalesce(started_at, ended_at, input_end) > input_end - INTERVAL 29 DAY
),

days AS (
    SELECT
        CASE WHEN grouping("partition") = 1 THEN 'all' ELSE 'partition=' || "partition" END AS subject,
        any_value("partition") AS name, ago, count(*) AS attempts,
        avg(round(greatest(age_s - greatest(left_s, 86400 * ago), 0))::BIGINT) AS wait_s
    FROM (SELECT *, unnest(range(floor(left_s / 86400)::BIGINT + (was_withdrawn IS true)::INTEGER, least(floor(age_s / 86400)::BIGINT, 28) + 1)) AS ago FROM queued)
    GROUP BY ago, ROLLUP ("partition")
),

compared AS (
    SELECT
        subject, any_value(name) AS name,
        max(wait_s) FILTER (ago = 0) AS wait_s,
        max(attempts) FILTER (ago = 0) AS attempts,
        median(days.wait_s) FILTER (ago > 0) AS usual_s
    FROM days
    WHERE subject = 'all' OR subject IS NOT NULL AND (SELECT count(DISTINCT subject) FROM days) > 2
    GROUP BY subject
    HAVING count(*) FILTER (ago > 0) >= 5
)

SELECT finding('long_waits', subject, format(
    'Jobs{} waited {} on average over the last day, where {} is usual.',
    CASE WHEN subject = 'all' THEN '' ELSE ' in partition ' || name END, time_span(wait_s), time_span(usual_s)
)) AS finding
FROM compared
WHERE wait_s > getvariable('alerts.wait_factor') * usual_s AND wait_s >= getvariable('alerts.wait_s')
    -- A few jobs raise no alert, but keep one standing.
    AND (attempts >= 5 OR subject IN (SELECT subject FROM earlier_alerts WHERE rule = 'long_waits'))
