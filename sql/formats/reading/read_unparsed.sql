-- The lines that DuckDB could not parse. Spaces and separators alone make a blank row, which is no fault.
-- Grain: one row per line.
SELECT
    line::DOUBLE AS line,
    CASE
        WHEN regexp_full_match(replace(min(csv_line), coalesce(getvariable('separator'), ' '), ''), '\s*') THEN NULL
        ELSE arg_min(
            CASE error_type
                WHEN 'CAST' THEN format('the field {} is not a number of its type', column_name)
                WHEN 'MISSING COLUMNS' THEN 'the row has too few fields'
                WHEN 'TOO MANY COLUMNS' THEN 'the row has too many fields'
                ELSE lower(rtrim(error_message, '. ' || chr(10)))
            END,
            (byte_position, error_type)
        )
    END AS reason,
    bool_or(error_type = 'UNQUOTED VALUE' AND regexp_matches(csv_line, '\S\s*[\r\n]\s*\S')) AS swallows_rows
FROM reject_errors
GROUP BY line
ORDER BY line
