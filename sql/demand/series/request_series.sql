-- What was requested, with every value that each bucket has had. A request starts out with the
-- non-stragglers, and moves over in the bucket in which it is labelled a straggler.
-- Grain: one row per series, bucket (ds) and bucket from whose end the value holds (as_of).
WITH amounts AS (
    FROM (UNPIVOT (SELECT * EXCLUDE (submits, unsized) FROM request_ledger) ON cpu, memory, gpu INTO NAME resource VALUE amount)
    CROSS JOIN (SELECT DISTINCT grain FROM series_buckets)
),

resources AS (
    -- Nothing is to be learned of a resource that no request names.
    SELECT resource
    FROM amounts
    WHERE list_contains(getvariable('forecast.resources'), resource)
    GROUP BY resource
    HAVING sum(amount) > 0
),

unknown AS (
    SELECT grain, bucket_start AS ds, unnest([
        CASE WHEN sum(unsized) > sum(submits) / 2 THEN 'cpu' END, CASE WHEN count(memory) = 0 THEN 'memory' END
    ]) AS resource
    FROM (FROM request_ledger CROSS JOIN (SELECT DISTINCT grain FROM series_buckets))
    ASOF JOIN (SELECT *, bucket_start AS slot_start FROM series_buckets) USING (grain, slot_start)
    WHERE slot_start < bucket_end
    GROUP BY grain, bucket_start
),

placed AS (
    SELECT
        amounts.grain,
        resource,
        amount,
        made.bucket_start AS ds,
        -- A label that settles after the last bucket is dated in the next, where no cutoff sees it.
        CASE
            WHEN labelled_slot_start < labelled.bucket_end THEN labelled.bucket_start
            WHEN labelled_slot_start >= labelled.bucket_end THEN labelled.bucket_end
        END AS labelled_in
    FROM amounts
    ASOF JOIN series_buckets AS made ON amounts.grain = made.grain AND slot_start >= made.bucket_start
    ASOF LEFT JOIN series_buckets AS labelled
        ON amounts.grain = labelled.grain AND labelled_slot_start >= labelled.bucket_start
    WHERE slot_start < made.bucket_end
),

changes AS (
    SELECT grain, resource, bucket_start AS ds, bucket_start AS as_of, part, 0 AS amount
    FROM series_buckets, resources, (VALUES (NULL), ('straggler'), ('non_straggler')) AS parts (part)
    UNION ALL
    SELECT grain, resource, ds, ds, part, amount
    FROM placed, (VALUES (NULL), ('non_straggler')) AS parts (part)
    UNION ALL
    SELECT grain, resource, ds, labelled_in, part, amount * sign
    FROM placed, (VALUES ('straggler', 1), ('non_straggler', -1)) AS parts (part, sign)
    WHERE labelled_in IS NOT NULL
),

versions AS (
    SELECT
        grain, resource, part, ds, as_of,
        sum(sum(amount)) OVER (PARTITION BY grain, resource, part, ds ORDER BY as_of) AS y
    FROM changes
    SEMI JOIN resources USING (resource)
    GROUP BY grain, resource, part, ds, as_of
)

SELECT
    concat_ws('/', resource || '_' || grain, part) AS unique_id,
    CASE WHEN part IS NOT NULL THEN resource || '_' || grain END AS part_of,
    grain, resource, 'requested' AS measure, part AS class, 'all' AS group_by, 'all' AS group_name, ds, as_of,
    CASE WHEN unknown.ds IS NULL THEN y END::DOUBLE AS y
FROM versions
LEFT JOIN unknown USING (grain, resource, ds)
