-- Why no request can be counted from this dump, if so.
SELECT message
FROM (
    VALUES
        (1, getvariable('names') IS NULL AND NOT EXISTS (FROM lines), 'is empty, so sacct may have failed. Dump it again, or remove it'),
        (2, getvariable('names') IS NULL AND NOT EXISTS (FROM lines WHERE contains(line, getvariable('source.separator'))), format(
            'has no "{}" between its fields. Dump it with sacct --parsable2, or set source.separator to its --delimiter',
            getvariable('source.separator')
        )),
        (3, getvariable('names') IS NULL, 'has no header. Set source.columns to the list that sacct --format was given, such as JobID,Submit,Start,End,ReqCPUS'),
        (4, NOT has_any(['submit']), 'has no column Submit. Add it to sacct --format'),
        (5, NOT has_any(['reqcpus', 'ncpus', 'alloccpus', 'reqtres', 'alloctres']), 'has no count of CPUs. Add ReqCPUS to sacct --format')
) AS refusals (rank, holds, message)
WHERE holds
ORDER BY rank
