-- Why no request can be counted from this dump, if so.
SELECT message
FROM (
    VALUES
        (1, getvariable('names') IS NULL AND NOT EXISTS (FROM lines), 'is empty, so sacct may have failed. Dump it again, or remove it'),
        (2, getvariable('names') IS NULL AND EXISTS (FROM lines WHERE ordinal = 1 AND regexp_matches(line, '^\s*\{')),
            'is JSON, as sacct --json writes. Dump it with sacct --parsable2'),
        (2, getvariable('names') IS NULL AND EXISTS (FROM lines WHERE regexp_matches(line, '^\s*-{3,}( +-+)+\s*$')),
            'is sacct''s output in fixed widths, which cuts values short. Dump it with sacct --parsable2, and a --format with Submit'),
        (3, getvariable('names') IS NULL AND NOT EXISTS (FROM lines WHERE contains(line, getvariable('source.separator'))), format(
            'has no "{}" between its fields. Dump it with sacct --parsable2, or set source.separator to its --delimiter',
            getvariable('source.separator')
        )),
        (4, getvariable('names') IS NULL, 'has no header. Set source.columns to the list that sacct --format was given, such as JobID,Submit,Start,End,ReqCPUS'),
        (5, NOT has_any(['submit']), 'has no column Submit. Add it to sacct --format'),
        (6, NOT has_any(['reqcpus', 'ncpus', 'alloccpus', 'reqtres', 'alloctres', 'nnodes', 'reqnodes', 'allocnodes']),
            'has no count of CPUs or nodes. Add ReqCPUS to sacct --format'),
        (7, NOT has_any(['jobid', 'jobidraw']) AND NOT EXISTS (FROM job_rows WHERE shows_job) AND EXISTS (FROM job_rows WHERE name IN ('batch', 'extern')),
            'lists job steps, and has no column JobID to tell them from jobs. Add it to sacct --format, or dump with --allocations')
) AS refusals (rank, holds, message)
WHERE holds
ORDER BY rank
