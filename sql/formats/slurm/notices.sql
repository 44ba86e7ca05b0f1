-- Which columns to add, where those of this dump leave something out.
WITH lacking AS (
    SELECT
        NOT has_any(['jobid', 'jobidraw']) AS lacks_id,
        NOT (
            has_any(['end']) AND has_any(['start', 'elapsed', 'elapsedraw'])
            OR has_any(['start']) AND has_any(['state']) AND has_any(['elapsed', 'elapsedraw'])
        ) AS lacks_times
)

SELECT message
FROM lacking, (
    VALUES
        (lacks_id OR lacks_times, format(
            'These columns give request series, but no straggler labels. Add {} to sacct --format.',
            array_to_string([name FOR name IN ['JobID', 'Start', 'End'] IF NOT has_any([lower(name)])], ',')
        )),
        (lacks_id, 'Without JobID, job steps and overlapping dumps cannot be told from jobs, and count as requests.'),
        (NOT lacks_id AND NOT has_any(['jobid']), 'JobIDRaw does not show which jobs form an array. Add JobID to sacct --format.'),
        (
            EXISTS (FROM parsed_rows WHERE lacks_nodes),
            'Memory is requested per node, and one node is assumed. Add ReqTRES or NNodes to sacct --format.'
        )
) AS notices (holds, message)
WHERE holds
