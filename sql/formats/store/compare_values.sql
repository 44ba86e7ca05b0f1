-- How many of the sampled values the input has too, and how many of those differ. That both are 0 says nothing.
-- With `needs_shared_ids`, an input that has none of the sample's ids differs in all that it overlaps.
-- Grain: one row.
WITH found AS MATERIALIZED (
    SELECT at_us, md5_number_lower(id) AS id_hash, value
    FROM (FROM observations SEMI JOIN earlier_sample USING (at_us) WHERE is_settled)
),

pairs AS (
    SELECT
        at_us,
        bool_and(abs(found.value - stored.value) > getvariable('tolerance') * greatest(abs(found.value), abs(stored.value))) AS differs
    FROM earlier_sample AS stored
    JOIN found USING (at_us, id_hash)
    WHERE found.value <> 0 OR stored.value <> 0
    GROUP BY at_us, id_hash, stored.value
    UNION ALL
    SELECT at_us, true
    FROM earlier_sample
    SEMI JOIN found USING (at_us)
    WHERE getvariable('needs_shared_ids') AND NOT EXISTS (FROM earlier_sample SEMI JOIN found USING (id_hash))
)

SELECT
    count(*)::INTEGER AS compared,
    count(*) FILTER (differs)::INTEGER AS differing,
    strftime(make_timestamp(min(at_us) FILTER (differs)), '%Y-%m-%d %H:%M') AS first_at
FROM pairs
