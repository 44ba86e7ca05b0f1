-- Sizes with a unit become GiB, and plain numbers in another file would be added to those.
SELECT format(
    'Memory has a unit in {} and none in {}. Set source.memory_unit to what the plain numbers count, B for Kubernetes.',
    min(file) FILTER (memory_has_unit), min(file) FILTER (NOT memory_has_unit)
) AS message
FROM listed_attempts
HAVING count(DISTINCT memory_has_unit) > 1
