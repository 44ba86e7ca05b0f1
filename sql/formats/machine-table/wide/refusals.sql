-- A table of another layout, with other names for its columns, must not pass for a wide one.
SELECT format(
    'has no columns machine_id, ts and cpu, and is no table with a column for each machine, since {}. Name its columns in source.columns, such as {{machine_id: host, ts: time, cpu: load}}',
    CASE WHEN bool_or(regexp_matches(text_of(ts), '^\d')) THEN 'most of its times repeat' ELSE 'its first column holds no times' END
) AS message
FROM raw
WHERE getvariable('source.layout') IS NULL AND NOT is_blank(ts)
HAVING count(*) > 1.5 * count(DISTINCT ts)
    OR NOT bool_or(regexp_matches(text_of(ts), '^\d')) AND getvariable('source.date_format') IS NULL
UNION ALL
SELECT format(
    'may hold the {} of a machine, or the CPU of one named {}. Set source.metric, or put the files in folders named cpu, memory and disk',
    getvariable('metric'), getvariable('stem')
)
WHERE getvariable('is_metric_unclear') AND len(getvariable('cell_names')) = 1
