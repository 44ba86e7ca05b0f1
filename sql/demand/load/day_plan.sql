-- Cuts time into batches of whole local days, with the batches of jobs that start or end an attempt in each.
-- Grain: one row per batch.
WITH dated AS (
    SELECT *, timezone(getvariable('time_zone'), make_timestamptz(slot_us))::DATE - DATE '0001-01-01' AS day FROM load_digests
),

pace AS (
    SELECT
        paced_rows(sum(events), count(DISTINCT day) * 86400e6) AS most,
        CASE WHEN sum(events) > most THEN 2 ** floor(log2(greatest(most * count(DISTINCT day) / sum(events), 1))) ELSE 2 ** 22 END::INTEGER AS days
    FROM dated
),

periods AS (
    SELECT
        (DATE '0001-01-01' + (day // days * days)::INTEGER)::VARCHAR AS batch,
        min(slot_us) AS from_us,
        max(slot_us) + getvariable('scope').slot_us AS until_us,
        (sum(digest), getvariable('scope').groupings, getvariable('scope').slot_us)::VARCHAR AS digest,
        list_sort(list(DISTINCT {stage: 'attempts', unit: unit})) AS files
    FROM dated, pace
    GROUP BY ALL
)

FROM periods
UNION ALL
-- Without any start, one batch gives the tables their columns.
SELECT 'none', 0, 0, '', [] WHERE NOT EXISTS (FROM periods)
ORDER BY batch
