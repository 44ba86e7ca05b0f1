-- What the outlook calls full, or expects to be so soon.
WITH tight AS (
    SELECT
        *,
        resource || CASE WHEN group_by = 'all' THEN '' ELSE format('/{}={}', group_by, coalesce(group_name, '(none)')) END AS subject,
        resource_name(resource) || CASE WHEN group_by = 'all' THEN '' ELSE format(' of {} {}', group_by, coalesce(group_name, '(none)')) END AS title,
        format('{} of {} taken on average over the last {}', figure(held_mean), figure(installed), CASE WHEN hours > 160 THEN '7 days' ELSE hours || ' hours' END) AS taken
    FROM outlook
    WHERE status = 'full'
        OR status = 'filling' AND full_on <= timezone(getvariable('time_zone'), input_end)::DATE + getvariable('alerts.filling_days')::INTEGER
)

SELECT finding(status, subject, CASE status
    WHEN 'full' THEN format('{} is full: {}{}.', title, taken, coalesce(', and 1 job in 20 waited over ' || time_span(wait_p95_s), ''))
    ELSE format('{} is expected to be full on {}: {}.', title, strftime(full_on, '%a %-d %b %Y'), taken)
END) AS finding
FROM tight
