-- Parses a table in Nixtla's cross-validation layout. Each further column of numbers is a model, but for an index and the
-- bounds of intervals.
-- Grain: one row per row that is not blank.
WITH texts AS (
    SELECT coalesce(list(name), []) AS text_columns
    FROM (
        SELECT name FROM (SELECT unnest(getvariable('cell_names')) AS name, unnest(cells) AS cell FROM raw) GROUP BY name HAVING count(number_of(cell)) = 0
    )
),

parsed AS (
    SELECT
        ordinal, text_of(unique_id) AS unique_id, ds, cutoff, finite(number_of(y)) AS y,
        make_timestamptz(sampled_us(ds)) AS ds_at,
        make_timestamptz(sampled_us(cutoff)) AS cutoff_at,
        [
            {model: pair[1], yhat: finite(number_of(pair[2]))}
            FOR pair IN list_zip(getvariable('cell_names'), cells)
            IF NOT regexp_matches(pair[1], '(?i)[-_ ](lo|hi|q)[-_ ]?[\d.]+$|^(column\d+|index|fold|unnamed: ?\d+|__index_level_\d+__|)$')
                AND NOT list_contains(text_columns, pair[1]) AND lower(text_of(pair[2])) NOT IN ('', 'na', 'n/a', 'nan', 'null')
        ] AS forecasts
    FROM raw, texts
    WHERE NOT (is_blank(raw.unique_id) AND is_blank(ds) AND is_blank(cutoff))
)

SELECT
    ordinal, unique_id, ds_at, cutoff_at, y, forecasts,
    coalesce(
        time_problem('ds', ordinal, ds, ds_at),
        time_problem('cutoff', ordinal, cutoff, cutoff_at),
        [format('data row {} has no number for the model {}', ordinal, forecast.model) FOR forecast IN forecasts IF forecast.yhat IS NULL][1]
    ) AS problem
FROM parsed
