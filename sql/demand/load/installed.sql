-- What is installed, from `capacity.installed` or else from the input. A size holds until the next of its resource and group.
-- Grain: one row per resource, group and time.
WITH given AS (
    SELECT
        size.resource, size.group_by, size.group_name, size.installed,
        timezone(getvariable('time_zone'), size.day::TIMESTAMP) AS from_at, 'setting' AS source
    FROM unnest(from_json(
        getvariable('sizes'),
        '[{"resource": "VARCHAR", "group_by": "VARCHAR", "group_name": "VARCHAR", "day": "DATE", "installed": "DOUBLE"}]'
    )) AS sizes (size)
),

stated AS (
    SELECT resource, coalesce(group_by, 'all') AS group_by, coalesce(group_name, 'all') AS group_name, installed, make_timestamptz(from_us) AS from_at, 'input' AS source
    -- Only a fleet states its groups' sizes.
    FROM (FROM stated_sizes UNION ALL BY NAME SELECT '' AS group_by, '' AS group_name WHERE false)
    WHERE installed > 0
)

SELECT
    resource::VARCHAR AS resource,
    group_by::VARCHAR AS group_by,
    group_name::VARCHAR AS group_name,
    from_at::TIMESTAMPTZ AS from_at,
    installed::DOUBLE AS installed,
    source::VARCHAR AS source
FROM (
    FROM given
    UNION ALL
    FROM stated
    ANTI JOIN given ON (given.resource, given.group_by, given.group_name) = (stated.resource, stated.group_by, stated.group_name) AND coalesce(given.from_at <= stated.from_at, true)
)
ORDER BY resource, group_by, group_name, from_at NULLS FIRST
