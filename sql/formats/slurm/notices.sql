-- Which columns to add, where those of this dump leave something out.
WITH lacking AS (
    SELECT
        NOT has_any(['jobid', 'jobidraw']) AS lacks_id,
        NOT (
            has_any(['end']) AND has_any(['start', 'elapsed', 'elapsedraw'])
            OR has_any(['start']) AND has_any(['state']) AND has_any(['elapsed', 'elapsedraw'])
        ) AS lacks_times,
        [
            wish.name || ' (' || wish.gives || ')'
            FOR wish IN [
                {name: 'AllocTRES', gives: 'what jobs were given', others: []},
                {name: 'Eligible', gives: 'waits without holds and dependencies', others: []},
                {name: 'State', gives: 'hours lost', others: []},
                {name: 'Timelimit', gives: 'better forecasts, and limits against run times', others: ['timelimitraw']},
                {name: 'Partition', gives: 'load by partition', others: []},
                {name: 'Account', gives: 'waste by account', others: []},
                {name: 'TotalCPU', gives: 'CPU used', others: []},
                {name: 'TRESUsageInTot', gives: 'memory used', others: []}
            ]
            IF NOT has_any([lower(wish.name)] || wish.others)
        ] AS wishes,
        (SELECT count(*) FROM parsed_rows WHERE is_impossible) AS impossible
)

SELECT message
FROM lacking, (
    VALUES
        (lacks_id OR lacks_times, format(
            'These columns give request series, but no straggler labels{}. Add {} to sacct --format.',
            CASE WHEN lacks_times THEN ' and no load' ELSE '' END,
            array_to_string([name FOR name IN ['JobID', 'Start', 'End'] IF NOT has_any([lower(name)])], ',')
        )),
        (NOT lacks_times AND len(wishes) > 0, format('More columns in sacct --format would give more: {}.', array_to_string(wishes, ', '))),
        (impossible > 0, format('Jobs whose TotalCPU is over ten times the time held, so that their use is unknown: {}.', impossible)),
        (lacks_id, 'Without JobID, rows without a user are taken for job steps, and equal rows of two dumps for one job.'),
        (NOT lacks_id AND NOT has_any(['jobid']), 'JobIDRaw does not show which jobs form an array. Add JobID to sacct --format.'),
        (
            EXISTS (FROM parsed_rows WHERE lacks_nodes),
            'Memory is requested per node, and is unknown without a count of nodes. Add ReqTRES or NNodes to sacct --format.'
        )
) AS notices (holds, message)
WHERE holds
