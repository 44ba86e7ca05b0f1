SELECT format(
    'Read {}as {}, with machines named by {}.',
    coalesce(any_value(labels['__name__']) || ' ', ''),
    getvariable('metric'),
    coalesce('the label ' || nullif(array_to_string(getvariable('machine_labels'), ' and '), ''), 'their file')
) AS message
FROM results
HAVING count(*) > 0
