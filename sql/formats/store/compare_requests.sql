-- How many of the sampled requests fall in the time that the input covers, and how many of those it lacks.
-- Grain: one row.
WITH expected AS (
    -- An export by end time lacks the jobs that ended after it.
    FROM earlier_sample
    SEMI JOIN file_totals ON at_us > first_us AND at_us <= last_us
    WHERE known_us <= (SELECT max(known_us) FROM observations)
),

found AS MATERIALIZED (
    FROM observations SEMI JOIN expected USING (at_us)
),

lacking AS (
    FROM expected
    ANTI JOIN found ON found.at_us = expected.at_us AND md5_number_lower(id) IS NOT DISTINCT FROM id_hash
        AND found.value = expected.value AND coalesce(md5_number_lower(owner) = owner_hash, true)
)

SELECT
    (SELECT count(*) FROM expected)::INTEGER AS compared,
    count(*)::INTEGER AS differing,
    strftime(make_timestamp(min(at_us)), '%Y-%m-%d %H:%M') AS first_at
FROM lacking
