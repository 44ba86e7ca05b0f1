-- The first line of a delimited file that does not fit its header. Spaces and separators alone make a blank row.
-- Grain: at most one row.
SELECT
    line::DOUBLE AS line,
    NULL::DOUBLE AS ordinal,
    CASE error_type
        WHEN 'MISSING COLUMNS' THEN 'the row has fewer fields than the header'
        WHEN 'TOO MANY COLUMNS' THEN 'the row has more fields than the header'
        ELSE lower(rtrim(error_message, '. ' || chr(10)))
    END AS reason
FROM reject_errors
WHERE NOT regexp_full_match(replace(csv_line, getvariable('separator'), ''), '\s*')
ORDER BY line, byte_position, reason
LIMIT 1
