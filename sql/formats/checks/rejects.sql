-- Points to the rows that were left out.
SELECT format(
    'Malformed rows left out: {}, listed in the table rejects. For example {}.',
    count(*), arg_min(format('{}, line {}: {}', file, line, reason), (file, line))
) AS message
FROM rejects
HAVING count(*) > 0
