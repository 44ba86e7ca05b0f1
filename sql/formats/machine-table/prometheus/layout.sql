-- The series of a saved range query, which is the whole reply or only its `result`, and the labels that name them.
CREATE TABLE reply AS
SELECT try_cast(ltrim(content, chr(65279)) AS JSON) AS body FROM read_text(getvariable('path'));

CREATE TABLE results AS
SELECT row_number() OVER () AS ordinal, coalesce(item.metric, MAP {}) AS labels, item."values" AS points
FROM (
    SELECT unnest(json_transform(
        CASE json_type(body) WHEN 'ARRAY' THEN body ELSE coalesce(body -> '$.data.result', body -> '$.result') END,
        '[{"metric": "MAP(VARCHAR, VARCHAR)", "values": [["VARCHAR"]]}]'
    )) AS item
    FROM reply
);

-- Without the setting: one label that tells all series apart, or else all that differ between them.
SET VARIABLE machine_labels = coalesce(getvariable('source.machine_labels')::VARCHAR[], (
    WITH distinct_labels AS (
        SELECT DISTINCT labels FROM results
    ),

    spread AS (
        SELECT
            label.key AS name,
            count(DISTINCT label.value) AS different,
            count(*) AS holders,
            (SELECT count(*) FROM distinct_labels) AS series
        FROM (SELECT unnest(map_entries(labels)) AS label FROM distinct_labels)
        WHERE label.key <> '__name__'
        GROUP BY label.key
    )

    SELECT coalesce(
        list(name ORDER BY list_position(['instance', 'node', 'host', 'hostname', 'pod'], name), name) FILTER (different = series)[:1],
        list(name ORDER BY name) FILTER (different > 1 OR holders < series),
        []
    )
    FROM spread
));

-- One name in two clusters is two machines, though each reply holds one cluster.
SET VARIABLE machine_labels = [
    name FOR name IN getvariable('place_labels')::VARCHAR[]
    IF getvariable('source.machine_labels') IS NULL AND NOT list_contains(getvariable('machine_labels')::VARCHAR[], name)
] || getvariable('machine_labels')::VARCHAR[];
