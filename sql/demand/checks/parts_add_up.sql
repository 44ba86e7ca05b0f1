-- Buckets in which a series' parts, as they finally stand, are negative or do not add up to it.
WITH latest AS (
    SELECT unique_id, part_of, ds, arg_max(y, as_of) AS y FROM series GROUP BY ALL
)

SELECT total.unique_id, total.ds, total.y, sum(part.y) AS sum_of_parts
FROM latest AS total
JOIN latest AS part ON part.part_of = total.unique_id AND part.ds = total.ds
GROUP BY ALL
HAVING abs(sum_of_parts - total.y) > 1e-9 * total.y OR min(part.y) < 0
