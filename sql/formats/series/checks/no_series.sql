-- Refuses a table without one readable series.
SELECT format(
    'The source holds no series that can be read. {}.',
    coalesce(min(format('In "{}", {}', unique_id, reason)), 'It has no rows')
) AS message
FROM unusable_series
HAVING NOT EXISTS (FROM series)
