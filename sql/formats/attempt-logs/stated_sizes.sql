-- The cluster's size as the files state it. Each holds from its file's first submit.
-- Grain: one row per resource and time.
SELECT 'cpu' AS resource, from_us, max(installed) AS installed
FROM (
    SELECT min(submit_us) AS from_us, any_value(cpu_installed) AS installed
    FROM listed_attempts
    WHERE cpu_installed IS NOT NULL
    GROUP BY file
)
GROUP BY from_us
