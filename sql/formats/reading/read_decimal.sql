-- The decimal mark: the setting, or else the one that the file's numbers show. 1,234 shows neither.
-- Grain: one row, null where the numbers show both marks or none.
WITH marked AS (
    SELECT trim(text, ' %') AS text FROM number_texts WHERE contains(text, ',') OR contains(text, '.')
),

evidence AS (
    SELECT
        bool_or(shows_decimal_point(text)) AS has_point,
        bool_or(shows_decimal_point(swap_marks(text))) AS has_comma,
        -- One stray 1,5 must not turn every 1.234 into a thousand.
        NOT bool_or(contains(text, '.')) OR bool_or(shows_grouping(swap_marks(text))) AS dots_can_group
    FROM marked
    -- Without a comma or a second dot every number reads as it stands.
    WHERE EXISTS (FROM marked WHERE contains(text, ',') OR text LIKE '%.%.%')
)

SELECT coalesce(
    getvariable('source.decimal')::VARCHAR,
    CASE WHEN has_point AND NOT has_comma THEN '.' WHEN has_comma AND NOT has_point AND dots_can_group THEN ',' END
) AS decimal_mark
FROM evidence
