-- The events in each row of a table of `grain, position, ds, ds_end`. Those of one name and factor add up, as do all outages,
-- and all holidays, which have no name here. A holiday has to take half of a bucket, and any other event a twentieth.
CREATE MACRO events_in(buckets) AS TABLE
    SELECT
        grain, position, ds, unique_id, min(name) FILTER (NOT is_holiday) AS name, factor,
        least(sum(epoch(least(ends_at, ds_end)) - epoch(greatest(starts_at, ds))) / any_value(epoch(ds_end) - epoch(ds)), 1) AS share,
        NOT is_holiday AND coalesce(factor < 0.2, true) AS is_gap
    FROM events
    JOIN query_table(buckets) ON starts_at < ds_end AND ends_at > ds
    GROUP BY grain, position, ds, unique_id, factor, is_holiday, CASE WHEN NOT is_holiday AND factor IS DISTINCT FROM 0 THEN events.name END
    HAVING share >= CASE WHEN is_holiday THEN 0.5 ELSE 0.05 END;
