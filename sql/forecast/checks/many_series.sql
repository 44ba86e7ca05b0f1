-- Says when less effort would suit a run.
SELECT format(
    'The run trains every member of auto on {} series. With so many, forecast.effort: fast takes a fraction of the time, at about the same error.',
    count(*)
) AS message
FROM folds
WHERE fold = 'final' AND ensemble = 'series'
HAVING count(*) >= 50
