CREATE MACRO event_share(starts_at, ends_at, ds, ds_end) AS
    (epoch(least(ends_at, ds_end)) - epoch(greatest(starts_at, ds))) / (epoch(ds_end) - epoch(ds));

-- A holiday has to take half of a bucket, and any other event a twentieth.
CREATE MACRO is_taken(share, is_holiday) AS share >= CASE WHEN is_holiday THEN 0.5 ELSE 0.05 END;
