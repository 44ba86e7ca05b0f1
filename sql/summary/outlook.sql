-- What will be requested on the first day after the input's last, or over the whole horizon where no
-- day is forecast.
-- Grain: one row per resource.
WITH named AS (
    SELECT *, regexp_extract(unique_id, '^([^/]+)_([^_/]+)/?(.*)$', ['resource', 'grain', 'part']) AS name
    FROM forecasts
),

tomorrow AS (
    FROM named
    WHERE name.grain = 'daily' AND ds > (SELECT max(cutoff) FROM forecasts)
    QUALIFY ds = min(ds) OVER ()
),

chosen AS (
    FROM tomorrow
    UNION ALL
    FROM named WHERE name.grain <> 'daily' AND NOT EXISTS (FROM tomorrow)
)

SELECT
    name.resource AS resource,
    model,
    CASE name.grain
        WHEN 'daily' THEN strftime(timezone(getvariable('time_zone'), min(ds)), 'tomorrow, %A %Y-%m-%d')
        ELSE format(
            'the {} {} from {}',
            max(step) * CASE name.grain WHEN '5min' THEN 5 ELSE 1 END,
            CASE name.grain WHEN '5min' THEN 'minutes' ELSE 'hours' END,
            strftime(timezone(getvariable('time_zone'), min(ds)), '%Y-%m-%d %H:%M')
        )
    END AS period,
    sum(yhat) FILTER (name.part = '') AS total,
    sum(yhat) FILTER (name.part = 'straggler') AS straggler,
    sum(yhat) FILTER (name.part = 'non_straggler') AS non_straggler
FROM chosen
GROUP BY name.resource, name.grain, model
ORDER BY resource, model
