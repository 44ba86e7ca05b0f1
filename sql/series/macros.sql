-- The start of bucket n of a row of `grains`. Days and months follow the local calendar, and shorter
-- steps count real time.
CREATE MACRO bucket_at(spec, n) AS CASE
    WHEN spec.months > 0
        THEN timezone(getvariable('time_zone'), spec.origin + to_months((spec.phase_months + n * spec.months)::INTEGER))
    WHEN spec.step_s % 86400 = 0 THEN timezone(getvariable('time_zone'), spec.origin + to_seconds(n * spec.step_s))
    ELSE timezone('UTC', spec.origin + to_seconds(n * spec.step_s))
END;
