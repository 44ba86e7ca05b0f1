-- What `buckets.sql` reads: a fleet's usage covers the time from its first reading to the end of its last.
CREATE TABLE span AS
SELECT
    to_timestamp(min(first_s)) AS starts_at,
    to_timestamp(max(last_s + greatest(sampling_s, step_s))) AS ends_at,
    max(greatest(sampling_s, step_s)) AS sampling_s
FROM fleet_spans;

CREATE VIEW coverage AS FROM span;
CREATE VIEW unclear_hours AS FROM span WHERE false;
