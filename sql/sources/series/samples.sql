-- Parses the rows of a table of series. A time without an offset is in the pipeline's time zone.
-- Grain: one row per row that is not blank.
WITH fields AS (
    SELECT row_number() OVER () AS ordinal, trim(unique_id) AS unique_id, trim(ds) AS ds_text, trim(y) AS y_text
    FROM raw
),

spellings AS (
    SELECT
        *,
        regexp_matches(ds_text, ':\d\d(\.\d+)? ?(Z|UTC|[+-]\d\d(:?\d\d)?)$') AS has_offset,
        -- 1,234 could be a thousand, so a comma is decimal only where the file shows it or a setting says so.
        coalesce(
            getvariable('source.decimal') = ',',
            bool_or(regexp_full_match(y_text, '-?(\d+,(\d{1,2}|\d{4,})|0,\d+|\d{4,},\d+)([eE][+-]?\d+)?')) OVER ()
                AND NOT bool_or(contains(y_text, '.')) OVER ()
        ) AS has_decimal_comma,
        coalesce(lower(y_text) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', 'none'), true) AS is_gap
    FROM fields
    WHERE concat(unique_id, ds_text, y_text) <> ''
),

parsed AS (
    SELECT
        *,
        CASE
            WHEN getvariable('source.date_format') IS NOT NULL THEN NULL
            WHEN has_offset AND regexp_matches(ds_text, '^\d{4}') THEN try_cast(ds_text AS TIMESTAMPTZ)
            -- Seconds or milliseconds since 1970, from the year 2001 on.
            WHEN regexp_full_match(ds_text, '[1-3]\d{9}(\.\d+)?') THEN to_timestamp(ds_text::DOUBLE)
            WHEN regexp_full_match(ds_text, '[1-3]\d{12}') THEN to_timestamp(ds_text::DOUBLE / 1000)
        END AS instant,
        CASE
            WHEN getvariable('source.date_format') IS NOT NULL
                THEN try_strptime(ds_text, coalesce(getvariable('source.date_format')::VARCHAR, '%Y'))::TIMESTAMP
            WHEN regexp_full_match(ds_text, '\d{4}-\d\d') THEN try_cast(ds_text || '-01' AS TIMESTAMP)
            WHEN regexp_matches(ds_text, '^\d{4}[-/]') THEN try_cast(ds_text AS TIMESTAMP)
            WHEN regexp_matches(ds_text, '^\d\d?\.\d\d?\.\d{4}')
                THEN try_strptime(ds_text, ['%d.%m.%Y', '%d.%m.%Y %H:%M', '%d.%m.%Y %H:%M:%S'])
        END AS wall_time,
        try_cast(CASE WHEN has_decimal_comma THEN translate(y_text, ',.', '.') ELSE y_text END AS DOUBLE) AS y
    FROM spellings
),

placed AS (
    SELECT
        *,
        timezone(getvariable('time_zone'), wall_time) AS later,
        -- When the clocks go back a wall time happens twice, and the first of its two rows is the earlier.
        count(*) OVER same_time = 2 AND ordinal = min(ordinal) OVER same_time
            AND timezone(getvariable('time_zone'), later - INTERVAL 1 HOUR) = wall_time AS is_earlier,
        coalesce(instant, CASE WHEN is_earlier THEN later - INTERVAL 1 HOUR ELSE later END) AS sampled_at
    FROM parsed
    WINDOW same_time AS (PARTITION BY unique_id, wall_time)
)

SELECT
    coalesce(unique_id, '')::VARCHAR AS unique_id,
    ordinal::BIGINT AS ordinal,
    sampled_at::TIMESTAMPTZ AS sampled_at,
    CASE WHEN isfinite(y) THEN y END::DOUBLE AS y,
    CASE
        WHEN coalesce(unique_id, '') = '' THEN format('data row {} has no unique_id', ordinal)
        WHEN sampled_at IS NULL OR NOT year(sampled_at) BETWEEN 1800 AND 2300 THEN format(
            'ds in data row {} is "{}", which is not clearly a time. Write it as 2026-03-04 15:00, or set source.date_format, such as "%d/%m/%Y %H:%M"',
            ordinal, coalesce(ds_text, '')
        )
        WHEN y IS NULL AND NOT is_gap THEN format(
            'y in data row {} is "{}", which is not clearly a number. Write it as 1234.5, or set source.decimal to "," for decimal commas',
            ordinal, y_text
        )
        WHEN isfinite(y) AND abs(y) > 1e100 THEN format('y in data row {} is {}, past the limit of 1e100', ordinal, y_text)
    END::VARCHAR AS problem
FROM placed
ORDER BY unique_id, sampled_at, ordinal
