-- A few rows of each hour that the source has ever held, by which a later input is told from another cluster's.
-- New rows replace an hour's earlier ones. Ids and owners are hashed, since the sample outlives the logs.
-- Grain: up to 8 rows an hour.
WITH drawn AS (
    SELECT unnest(arg_min({at_us: at_us, id: id, value: value, owner: owner, known_us: known_us}, hash(at_us, id), 8), recursive := true)
    FROM observations
    WHERE is_settled
    GROUP BY at_us // 3600000000
)

SELECT DISTINCT at_us, md5_number_lower(id) AS id_hash, value, md5_number_lower(owner) AS owner_hash, known_us FROM drawn
UNION ALL
FROM earlier_sample ANTI JOIN drawn ON drawn.at_us // 3600000000 = earlier_sample.at_us // 3600000000
ORDER BY ALL
