-- When the clocks go back a local time happens twice. It is read as the later.
CREATE MACRO hour_us() AS 3600000000;

-- The start of the hour that an instant lies in, if that is such a later one. Clocks change on a quarter of an hour.
CREATE MACRO repeated_hour_us(quarter) AS list_min([
    start_us
    FOR start_us IN [quarter * 900000000 - back * 900000000::BIGINT FOR back IN range(4)]
    IF timezone(getvariable('time_zone'), make_timestamptz(start_us - hour_us())) = timezone(getvariable('time_zone'), make_timestamptz(start_us))
        AND timezone(getvariable('time_zone'), make_timestamptz(quarter * 900000000 - hour_us())) = timezone(getvariable('time_zone'), make_timestamptz(quarter * 900000000))
]);

CREATE MACRO quarter_of(at_us) AS at_us // 900000000;

-- A day allows for a zone that is set wrongly.
CREATE MACRO future_us() AS epoch_us(now() + INTERVAL 1 DAY);

-- Those of some days since 1970, or null for none.
CREATE MACRO repeated_hours_in(days) AS nullif(list_distinct(flatten([
    [repeated_hour_us(day * 96 + quarter) FOR quarter IN range(100)]
    FOR day IN days
    IF timezone(getvariable('time_zone'), make_timestamptz((day * 24 + 26) * hour_us()))
        < timezone(getvariable('time_zone'), make_timestamptz((day * 24 - 2) * hour_us())) + INTERVAL 28 HOUR
])), []);

CREATE MACRO day_of(at_us) AS at_us // 86400000000;

-- The one of these that an instant lies in, once they are set.
SET VARIABLE repeated_hours = NULL;
CREATE MACRO hour_holding(at_us) AS CASE WHEN getvariable('repeated_hours')::BIGINT[] IS NOT NULL THEN
    list_min([start_us FOR start_us IN getvariable('repeated_hours')::BIGINT[] IF at_us - start_us BETWEEN 0 AND hour_us() - 1])
END;

CREATE MACRO later_pass(at_us) AS CASE WHEN hour_holding(at_us + hour_us()) IS NULL THEN at_us ELSE at_us + hour_us() END;
