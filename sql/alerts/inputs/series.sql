-- A table of series, as the rules see any input.
CREATE TABLE extent AS
-- A month that has only begun must not put the hours behind.
SELECT max(last_ds) + to_seconds(min(step_s)) AS input_end, sum(observed) AS rows, 'values' AS what FROM series_index WHERE unique_id = trained_id;

CREATE VIEW known_times AS
WITH own AS (
    FROM series_index WHERE unique_id = trained_id
)
SELECT DISTINCT unique_id AS subject, ds AS time, step_s
FROM series
JOIN own USING (unique_id)
WHERE y IS NOT NULL AND ds > (SELECT input_end FROM extent) - INTERVAL 35 DAY - to_seconds(3 * step_s)
UNION ALL
-- One that has stopped has a hole up to the others' end.
SELECT unique_id, input_end, step_s FROM own, extent WHERE last_ds + to_seconds(3 * step_s) < input_end;

CREATE VIEW changes AS SELECT '' AS resource, '' AS who, 0.0 AS change WHERE false;
