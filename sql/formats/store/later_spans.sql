-- The time that each later file of the same name covers, from the view `later_times`. A few rows that lie far before
-- or after the rest, such as a job that was logged late, are no sign that the file holds all between.
-- Grain: one row per file.
WITH steps AS (
    SELECT
        entry,
        at_us,
        lag(at_us) OVER in_order AS previous_us,
        (sum(count(*)) OVER in_order - count(*)) / sum(count(*)) OVER (PARTITION BY entry) AS share_before
    FROM later_times
    GROUP BY entry, at_us
    WINDOW in_order AS (PARTITION BY entry ORDER BY at_us)
),

gaps AS (
    SELECT *, at_us - previous_us > greatest(3600e6, 10 * median(at_us - previous_us) OVER (PARTITION BY entry)) AS is_long
    FROM steps
)

SELECT
    entry,
    coalesce(max(at_us) FILTER (is_long AND share_before <= 0.25), min(at_us)) AS from_us,
    coalesce(min(previous_us) FILTER (is_long AND share_before >= 0.75), max(at_us)) AS until_us
FROM gaps
GROUP BY entry
