-- Why this file gives no usage, if so.
WITH metrics AS (
    SELECT list(DISTINCT labels['__name__'] ORDER BY labels['__name__']) AS names FROM results WHERE labels['__name__'] IS NOT NULL
)

SELECT message
FROM reply, metrics, (
    VALUES
        (1, body IS NULL, 'is not whole JSON. Save the reply again'),
        (2, body ->> '$.status' = 'error', format('holds Prometheus'' error "{}". Mend the query, and save it again', body ->> '$.error')),
        (
            3,
            json_type(body) <> 'ARRAY' AND NOT json_exists(body, '$.data.result') AND NOT json_exists(body, '$.result')
                OR EXISTS (FROM results WHERE points IS NULL),
            'is not the reply to a range query, whose series have "values". Save that of /api/v1/query_range'
        ),
        (4, len(names) > 1, format('mixes the metrics {} and {}. Save each in a file of its own', names[1], names[2])),
        (5, names[1] LIKE '%\_total' ESCAPE '\', format('holds the counter {}, which only rises. Query its rate()', names[1])),
        (
            6,
            EXISTS (FROM results WHERE NOT list_has_any(map_keys(labels), getvariable('source.machine_labels')::VARCHAR[])),
            'has a series with none of the labels in source.machine_labels. Check that setting'
        ),
        (
            7,
            len([1 FOR warning IN body ->> '$.warnings[*]' IF warning NOT LIKE 'PromQL info%']) > 0,
            'came with warnings, so it may lack some series or times. Read them in the file, and save the query again'
        )
) AS refusals (rank, holds, message)
WHERE holds
ORDER BY rank
