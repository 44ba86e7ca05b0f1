-- The clock that a grain's buckets follow: the pipeline's local one, or UTC.
CREATE MACRO clock_of(is_local) AS CASE WHEN is_local THEN getvariable('time_zone') ELSE 'UTC' END;

CREATE MACRO clock_time(is_local, instant) AS timezone(clock_of(is_local), instant);

-- The start of bucket n of a row of `grains`.
CREATE MACRO bucket_at(spec, n) AS timezone(clock_of(spec.is_local), spec.origin + CASE
    WHEN spec.months > 0 THEN to_months((spec.phase_months + n * spec.months)::INTEGER)
    ELSE to_seconds(n * spec.step_s)
END);

-- The number of the bucket that starts nearest to a time. A local time that the clocks skip reads an hour late, which
-- is half of a two-hour step.
CREATE MACRO nearest_whole(steps, rounds_down) AS CASE WHEN rounds_down THEN ceil(steps - 0.5) ELSE floor(steps + 0.5) END::BIGINT;
CREATE MACRO bucket_number(spec, instant) AS nearest_whole(
    (epoch(clock_time(spec.is_local, instant)) - epoch(spec.origin + to_months(spec.phase_months))) / spec.step_s,
    spec.is_local AND spec.step_s = 7200
);
