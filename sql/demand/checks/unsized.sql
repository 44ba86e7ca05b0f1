-- Requests of unknown size.
SELECT CASE
    WHEN sum(unsized) = sum(submits) THEN 'No request names an amount of CPU, so CPU is unknown and is not forecast.'
    ELSE format(
        'Requests that name no amount of CPU: {} of {}. The column unsized counts them, cpu sums the others, and a bucket in which they are the most is a gap in the series.',
        sum(unsized), sum(submits)
    )
END AS message
FROM request_ledger
HAVING sum(unsized) > 0
