-- The unread columns that tell apart rows which have one id and time and other values. A label has few values, where a
-- further measurement has many. Of a large file a sample of its ids and times does.
-- Grain: one row per such column, by its place among the unread ones.
WITH repeated AS MATERIALIZED (
    -- Two hosts are seldom sampled in the same second, so a text has to differ only within the minute.
    FROM (SELECT *, (id, regexp_replace(stamp, '(\d:\d\d):\d\d(\.\d+)?', '\1')) AS minute FROM labelled)
    WHERE hash(minute) % (SELECT count(*) // 100000 + 1 FROM file_rows) = 0
    WINDOW same_sample AS (PARTITION BY minute)
    QUALIFY min(reading) OVER same_sample <> max(reading) OVER same_sample
),

cells AS (
    SELECT (minute, CASE WHEN regexp_matches(label, '^[\s\d.,:/%+-]*$') THEN stamp END) AS sample, place, label, reading
    FROM repeated, unnest(labels) WITH ORDINALITY AS cells (label, place)
    QUALIFY min(reading) OVER (PARTITION BY sample, place) <> max(reading) OVER (PARTITION BY sample, place)
)

SELECT place::INTEGER AS place
FROM cells
GROUP BY place
HAVING count(DISTINCT sample) >= 2
    AND count(DISTINCT (sample, label)) >= 1.9 * count(DISTINCT sample)
    AND count(DISTINCT label) <= 0.5 * count(DISTINCT (sample, label))
ORDER BY count(DISTINCT (sample, label)) DESC, count(*) FILTER (try_cast(label AS DOUBLE) IS NOT NULL), place
