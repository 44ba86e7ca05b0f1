-- What the log leaves unknown.
WITH counts AS (
    SELECT
        count(*) FILTER (is_approximate) AS waits,
        count(*) FILTER (lacks_run_time) AS run_times,
        count(*) FILTER (is_impossible) AS cpu_times
    FROM parsed_rows
)

SELECT message
FROM counts, (
    VALUES
        (getvariable('origin_us') IS NULL, 'The log has no UnixStartTime, so its times count from 1970-01-01. Set source.origin to date it.'),
        (waits > 0, format('Jobs whose wait is unknown, taken to start at their submit, so that load is approximate: {}.', waits)),
        (run_times > 0, format('Jobs whose run time is unknown, which add nothing to what is held: {}.', run_times)),
        (cpu_times > 0, format('Jobs whose CPU time is over ten times the time held, so that their use is unknown: {}.', cpu_times))
) AS notices (holds, message)
WHERE holds
