-- Refuses two series of one name, which a user's tables can give.
SELECT format(
    'Two series are named "{}", of the grains {}. Give the one of your table another unique_id.',
    unique_id, string_agg(grain, ' and ' ORDER BY grain)
) AS message
FROM series_index
GROUP BY unique_id
HAVING count(*) > 1
ORDER BY unique_id
