-- The clock that a grain's buckets follow: the pipeline's local one, or UTC.
CREATE MACRO clock_of(is_local) AS CASE WHEN is_local THEN getvariable('time_zone') ELSE 'UTC' END;

CREATE MACRO clock_time(is_local, instant) AS timezone(clock_of(is_local), instant);

-- The start of bucket n of a row of `grains`.
CREATE MACRO bucket_at(spec, n) AS timezone(clock_of(spec.is_local), spec.origin + CASE
    WHEN spec.months > 0 THEN to_months((spec.phase_months + n * spec.months)::INTEGER)
    ELSE to_seconds(n * spec.step_s)
END);
