-- The last day has far fewer requests than the quietest of the four weeks before it, or before the alert began.
WITH days AS (
    SELECT ago, coalesce(requests, 0) AS requests, input_end - to_days(ago::INTEGER) AS ends_at
    FROM range(29) AS days (ago)
    LEFT JOIN (
        SELECT (epoch_us(input_end) - epoch_us(submitted_at)) // 86400000000 AS ago, sum(submits) AS requests
        FROM attempts, extent
        WHERE submitted_at BETWEEN input_end - INTERVAL 29 DAY AND input_end
        GROUP BY ALL
    ) USING (ago)
    CROSS JOIN extent
    WHERE ends_at - INTERVAL 1 DAY >= input_start
),

compared AS (
    SELECT (SELECT requests FROM days WHERE ago = 0) AS last, min(requests) AS fewest
    FROM days
    WHERE ago > 0 AND coalesce(ends_at <= began('few_requests', 'input') - INTERVAL 1 DAY, true)
    HAVING count(*) >= 7
)

SELECT finding(
    'few_requests', 'input',
    format('The input''s last day has {} requests, and no day before had under {}. Check that it shows every user''s jobs.', figure(last), figure(fewest))
) AS finding
FROM compared
WHERE fewest >= 20 AND last < getvariable('alerts.requests_share') * fewest
