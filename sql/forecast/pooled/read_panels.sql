-- The series that a global model learns from, among `unique_ids`: for each grain at each fold's commonest cutoff, up
-- to 400 that have enough values by then. Later values have no say in which.
-- Grain: one row per grain and fold.
WITH pooled AS (
    FROM series_index SEMI JOIN (SELECT unnest(getvariable('unique_ids')) AS unique_id) USING (unique_id)
),

cutoffs AS (
    SELECT grain, fold, cutoff, known_until
    FROM folds
    JOIN pooled USING (unique_id)
    GROUP BY grain, fold, cutoff, known_until
    QUALIFY row_number() OVER (PARTITION BY grain, fold ORDER BY count(*) DESC, cutoff) = 1
),

chosen AS (
    SELECT grain, fold, cutoff, unique_id, cutoff - any_value(first_position) + 1 AS length
    FROM series
    JOIN pooled USING (unique_id, grain)
    JOIN cutoffs USING (grain)
    WHERE y IS NOT NULL AND as_of < known_until
    GROUP BY grain, fold, cutoff, unique_id
    HAVING count(*) >= getvariable('least_values')
    WINDOW in_turn AS (PARTITION BY grain, fold ORDER BY md5(unique_id))
    QUALIFY row_number() OVER in_turn <= 400 AND sum(length) OVER in_turn - length < 500000
)

SELECT grain, fold, cutoff, list(unique_id ORDER BY unique_id) AS unique_ids, list(length ORDER BY unique_id) AS lengths
FROM chosen
GROUP BY grain, fold, cutoff
ORDER BY grain, cutoff, fold
