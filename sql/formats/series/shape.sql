-- A table with a row for each series and time. A file without the column unique_id is named after its one series.
SELECT
    ordinal,
    CASE WHEN list_contains(getvariable('present'), 'unique_id') THEN text_of(unique_id) ELSE getvariable('stem') END AS unique_id,
    ds, y, cells,
    instant_of(ds) AS instant
FROM raw
WHERE NOT (is_blank(raw.unique_id) AND is_blank(ds) AND is_blank(y))
