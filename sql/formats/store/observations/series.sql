-- The series' values. The input may hold only a part of each one's first and last bucket.
SELECT
    epoch_us(ds) AS at_us, unique_id AS id, y AS value, NULL::VARCHAR AS owner,
    ds > min(ds) OVER own AND ds < max(ds) OVER own AS is_settled,
    at_us AS known_us
FROM series
WHERE y IS NOT NULL
WINDOW own AS (PARTITION BY unique_id)
