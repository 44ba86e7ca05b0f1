-- Where the input ends, and its rows beside those that it had before it shrank. A week later the new size is the usual one.
-- Grain: one row.
SELECT
    input_end::TIMESTAMPTZ AS input_end,
    rows::BIGINT AS rows,
    coalesce((
        SELECT usual_rows
        FROM earlier_input_size
        WHERE extent.rows < getvariable('alerts.shrunk_share') * usual_rows
            AND coalesce(extent.input_end < began('shrunk_input', 'input') + INTERVAL 7 DAY, true)
    ), rows)::BIGINT AS usual_rows
FROM extent
