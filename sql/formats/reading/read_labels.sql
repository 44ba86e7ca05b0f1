-- The unread columns that tell apart rows which have one id and time and other values. A label has few values, where a
-- further measurement has many. Of a large file a sample of its ids and times does.
-- Grain: one row per such column, by its place among the unread ones.
WITH repeated AS MATERIALIZED (
    FROM labelled
    WHERE hash(sample) % (SELECT count(*) // 100000 + 1 FROM file_rows) = 0
    WINDOW same_sample AS (PARTITION BY sample)
    QUALIFY min(reading) OVER same_sample <> max(reading) OVER same_sample
),

cells AS (
    SELECT sample, place, label FROM repeated, unnest(labels) WITH ORDINALITY AS cells (label, place)
)

SELECT place::INTEGER AS place
FROM cells
GROUP BY place
HAVING count(DISTINCT sample) >= 2
    AND count(DISTINCT (sample, label)) >= 1.9 * count(DISTINCT sample)
    AND count(DISTINCT label) <= 0.5 * count(DISTINCT (sample, label))
ORDER BY count(DISTINCT (sample, label)) DESC, count(*) FILTER (try_cast(label AS DOUBLE) IS NOT NULL), place
