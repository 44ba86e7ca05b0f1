-- What in files of attempts is left out of labels, and which rules have nothing to go on.
WITH totals AS (
    SELECT
        sum(rows_without_id) AS without_id,
        sum(rows_ending_before_start) AS reversed,
        sum(timed_rows) AS timed,
        sum(measured_rows) AS measured,
        sum(ended_rows) AS ended,
        -- A scheduler's dump may well list a job twice.
        sum(repeated_rows) FILTER (source_table <> 'sacct') AS repeated,
        make_timestamp(min(first_submit_us))::DATE AS first_day,
        bool_or(has_peers) AS has_peers
    FROM file_totals
)

SELECT message
FROM totals, (
    VALUES
        (without_id > 0, format('Rows without a job id, counted as requests and left out of labels: {}.', without_id)),
        (reversed > 0, format('Attempts that end before they start, left out of durations: {}.', reversed)),
        (repeated > 0, format('Rows that repeat an attempt within one file, where only the last counts: {}. If they are tasks of their own, such as containers, give each its name.', repeated)),
        (ended = 0, format('No row has an end, so the input is taken to hold every request since {}. If it begins with old jobs that were still running, set forecast.from.', first_day)),
        (timed > 0 AND NOT has_peers, 'No job has two tasks to compare, so none can be a straggler. ' || getvariable('peers_advice')),
        (timed > 0 AND measured = 0 AND has_peers, 'The input does not say what tasks used, so is_resource_hungry is null. ' || getvariable('usage_advice'))
) AS notices (holds, message)
WHERE holds
ORDER BY message
