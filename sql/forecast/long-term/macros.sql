CREATE MACRO day_start(day) AS timezone(getvariable('time_zone'), day::TIMESTAMP);
