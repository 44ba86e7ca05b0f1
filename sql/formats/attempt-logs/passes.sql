-- Which pass of a repeated hour each local time is of, as the microseconds to take off it. Submit, start and end come in
-- that order and agree with `elapsed_us`, and in a file sorted by submit the clock turns back once. `is_derived` says
-- that one of start and end was computed from the other, and `states_wait` that the start was from the submit.
-- In doubt the shortest wait and run are taken.
-- Grain: one row per parsed row with such a time.
WITH local_rows AS NOT MATERIALIZED (
    SELECT DISTINCT ordinal, job_id, submit_us, start_us, end_us, elapsed_us, is_derived, states_wait, hour_holding(submit_us) AS repeated_us
    FROM valid_rows
    WHERE getvariable('repeated_hours') IS NOT NULL AND is_local
),

steps AS (
    SELECT *, sign(submit_us - lag(submit_us) OVER (ORDER BY first_ordinal)) AS step
    FROM (SELECT job_id, submit_us, repeated_us, min(ordinal) AS first_ordinal FROM local_rows GROUP BY ALL)
),

turns AS (
    SELECT
        *,
        -- The newest row may come first.
        avg(nullif(step, 0)) OVER () AS direction,
        step * direction < 0 AND first_ordinal > min(first_ordinal) OVER (PARTITION BY repeated_us) AS is_turn
    FROM steps
),

ordered AS (
    SELECT job_id, submit_us, (first_ordinal < min(first_ordinal) FILTER (is_turn) OVER hour) <> (direction < 0) AS is_first_pass
    FROM turns
    WHERE repeated_us IS NOT NULL AND abs(direction) > 0.5
    WINDOW hour AS (PARTITION BY repeated_us)
    QUALIFY count(*) FILTER (is_turn) OVER hour = 1
),

readings AS (
    SELECT
        ordinal, repeated_us, submit_back, start_back, end_back,
        start_us - start_back - (listed.submit_us - submit_back) AS wait_us,
        end_us - end_back - (start_us - start_back) AS run_us,
        list_count([1 FOR is_wrong IN [
            wait_us < 0, run_us < 0, end_us - end_back < listed.submit_us - submit_back,
            abs(run_us - elapsed_us) > hour_us() / 2, is_first_pass <> (submit_back > 0)
        ] IF is_wrong]) AS faults
    FROM local_rows AS listed
    LEFT JOIN ordered ON ordered.job_id IS NOT DISTINCT FROM listed.job_id AND ordered.submit_us = listed.submit_us
    CROSS JOIN (SELECT unnest([0, hour_us()]) AS submit_back)
    CROSS JOIN (SELECT unnest([0, hour_us()]) AS start_back)
    CROSS JOIN (SELECT unnest([0, hour_us()]) AS end_back)
    WHERE coalesce(repeated_us, hour_holding(start_us), hour_holding(end_us)) IS NOT NULL
        AND (submit_back = 0 OR repeated_us IS NOT NULL)
        AND CASE
            WHEN states_wait THEN start_back = submit_back AND CASE WHEN is_derived THEN end_back = start_back ELSE end_back = 0 OR hour_holding(end_us) IS NOT NULL END
            WHEN is_derived THEN end_back = start_back AND (start_back = 0 OR coalesce(hour_holding(start_us), hour_holding(end_us)) IS NOT NULL)
            ELSE (start_back = 0 OR hour_holding(start_us) IS NOT NULL) AND (end_back = 0 OR hour_holding(end_us) IS NOT NULL)
        END
    QUALIFY faults = min(faults) OVER (PARTITION BY ordinal)
)

SELECT
    ordinal,
    unnest(arg_min(
        {submit_back: submit_back, start_back: start_back, end_back: end_back}, (coalesce(wait_us, 0), coalesce(run_us, 0), submit_back, end_back)
    )),
    count(*) > 1 AS is_unclear,
    CASE WHEN min(submit_back) < max(submit_back) THEN min(repeated_us) END AS unclear_us
FROM readings
GROUP BY ordinal
