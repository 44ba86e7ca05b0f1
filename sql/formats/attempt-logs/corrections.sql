-- How the requests that count differ from those that the files list, for the audit to compare with: replaced rows
-- are taken off, and retries that another table shows are added.
-- Grain: one row.
WITH signed AS (
    SELECT submits, cpu, memory FROM numbered_attempts
    UNION ALL
    SELECT -submits, cpu, memory FROM batch_attempts
)

SELECT
    coalesce(sum(signed.submits), 0)::BIGINT AS submits,
    coalesce(sum(signed.submits * cpu), 0)::DOUBLE AS cpu,
    coalesce(sum(signed.submits * memory), 0)::DOUBLE AS memory
FROM signed
