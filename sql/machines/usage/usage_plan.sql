-- The files that each batch of machine_usage has to read, and a digest of all else that it depends on.
-- Grain: one row per batch. There is always one, so that the table exists.
WITH spans AS (
    SELECT {stage: stage, unit: unit} AS file, min(first_us) AS first_us, max(last_us) AS last_us
    FROM file_machines
    GROUP BY stage, unit
),

files AS (
    SELECT batch, list_sort(list(DISTINCT file)) AS files
    FROM usage_batches
    JOIN spans ON first_us < until_us AND last_us >= from_us
    GROUP BY batch
),

choice AS (
    -- Where all machines count, a new one changes no earlier batch.
    SELECT fingerprint(machine_id) AS machines
    FROM chosen_machines
    WHERE len(coalesce(getvariable('machines.ids')::VARCHAR[], [])) > 0 OR getvariable('machines.sample') IS NOT NULL
)

SELECT batch, concat_ws(' ', stretches, machines, is_chosen) AS digest, files
FROM (SELECT batch, fingerprint(usage_batches) AS stretches FROM usage_batches GROUP BY batch)
JOIN files USING (batch)
CROSS JOIN choice
CROSS JOIN (SELECT EXISTS (FROM chosen_machines) AS is_chosen)
UNION ALL
SELECT 'all', 'empty', [] WHERE NOT EXISTS (FROM files)
ORDER BY batch
