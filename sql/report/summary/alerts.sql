-- The three alerts of each rule that began last.
-- Grain: one row per alert.
SELECT
    rule, subject, left(message, 500) AS message, strftime(timezone(getvariable('time_zone'), since), '%-d %b %Y') AS since,
    CASE WHEN row_number() OVER latest = 3 THEN count(*) OVER (PARTITION BY rule) - 3 ELSE 0 END::INTEGER AS more
FROM (SELECT *, row_number() OVER () AS place FROM alerts) AS listed
WINDOW latest AS (PARTITION BY rule ORDER BY listed.since DESC, subject)
QUALIFY row_number() OVER latest <= 3
ORDER BY min(place) OVER (PARTITION BY rule), listed.since DESC, subject
