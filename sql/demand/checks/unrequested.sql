-- Resources that were to be forecast and have no series. Most clusters have no GPUs, so those go unmentioned.
SELECT 'No request names an amount of memory, so memory is not forecast.' AS message
WHERE list_contains(getvariable('forecast.resources'), 'memory')
    AND EXISTS (FROM series)
    AND NOT EXISTS (FROM series WHERE resource = 'memory')
