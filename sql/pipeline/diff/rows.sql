-- How many rows each of two tables has that the other lacks, going by the `columns` that both have. A changed row
-- counts in both. Digests stand for the rows, which may be wide.
-- Grain: one row.
WITH sides AS (
    SELECT 1 AS side, md5_number(shared::VARCHAR) AS digest
    FROM (SELECT COLUMNS(getvariable('columns')) FROM first) AS shared
    UNION ALL
    SELECT -1, md5_number(shared::VARCHAR)
    FROM (SELECT COLUMNS(getvariable('columns')) FROM second) AS shared
),

surpluses AS (
    SELECT sum(side) AS surplus FROM sides GROUP BY digest
)

SELECT
    coalesce(sum(greatest(surplus, 0)), 0)::DOUBLE AS removed,
    coalesce(sum(greatest(-surplus, 0)), 0)::DOUBLE AS added
FROM surpluses
