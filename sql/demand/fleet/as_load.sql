-- A fleet's totals, as the outlook reads a cluster's load. What its machines use is what they hold, and nothing waits.
SET VARIABLE end_us = (SELECT max(last_s + step_s) * 1000000 FROM fleet_spans);
CREATE MACRO input_end_us() AS getvariable('end_us');

CREATE VIEW load_hourly AS SELECT *, CASE WHEN is_complete THEN used END AS held, NULL::DOUBLE AS queued, false AS is_approximate FROM fleet_hourly;
CREATE VIEW load_daily AS SELECT *, used AS held FROM fleet_daily;

CREATE VIEW present AS
SELECT
    resource, group_by, coalesce(group_name, '') AS group_name,
    arg_max(used, bucket_start) AS held_now,
    NULL::DOUBLE AS queued_now, NULL::DOUBLE AS queued_longest_s, NULL::DOUBLE AS wait_mean_s, NULL::DOUBLE AS wait_p95_s
FROM fleet_hourly
WHERE is_complete
GROUP BY ALL;
