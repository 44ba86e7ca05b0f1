-- The classes of a request table, where they do not add up to the totals counted in the raw files.
-- With first submissions only, they may fall short of those totals and may not exceed them.
WITH classes AS (
    SELECT sum(submits) AS submits, coalesce(sum(cpu), 0) AS cpu, coalesce(sum(memory), 0) AS memory FROM query_table(getvariable('table'))
),

raw AS (
    SELECT sum(submits) AS submits, sum(cpu) AS cpu, sum(memory) AS memory
    FROM (SELECT submits, cpu, memory FROM source_files UNION ALL FROM corrections)
),

totals AS (
    SELECT measure, in_classes, in_files, tolerance
    FROM classes, raw, (
        VALUES
            ('submits', classes.submits, raw.submits, 0),
            ('cpu', classes.cpu, raw.cpu, 1e-9 * (raw.cpu + 1) + 1e-12 * raw.submits),
            ('memory', classes.memory, raw.memory, 1e-9 * (raw.memory + 1) + 1e-12 * raw.submits)
    ) AS measures (measure, in_classes, in_files, tolerance)
)

SELECT measure, in_classes, in_files
FROM totals
WHERE in_classes IS NULL
    OR in_classes > in_files + tolerance
    OR in_classes < in_files - tolerance AND NOT getvariable('requests.first_only')
