-- Series of a user's table that could not be read.
SELECT format('Series that cannot be read, left out: {}. In {}.', count(*), min(format('"{}", {}', unique_id, reason))) AS message
FROM unusable_series
HAVING count(*) > 0
