-- The first malformed row of a file: one that DuckDB could not parse, or one whose values `read.sql` objects to.
-- Grain: at most one row.
WITH unparsed AS (
    SELECT
        line,
        CASE error_type
            WHEN 'CAST' THEN format('the field {} is not a number of its type', column_name)
            WHEN 'MISSING COLUMNS' THEN 'the row has too few fields'
            WHEN 'TOO MANY COLUMNS' THEN 'the row has too many fields'
            ELSE lower(rtrim(error_message, '. ' || chr(10)))
        END AS reason
    FROM reject_errors
    ORDER BY line, byte_position
    LIMIT 1
)

SELECT line::DOUBLE AS line, NULL::DOUBLE AS ordinal, reason FROM unparsed
UNION ALL
SELECT NULL, ordinal, problem FROM raw WHERE problem IS NOT NULL
-- Ordinals skip rejected rows, so they are only right in a file that has none.
ORDER BY line NULLS LAST, ordinal
LIMIT 1
