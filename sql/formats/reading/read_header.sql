-- The separator and column names of a delimited file, from its header alone, so that no faulty row can sway them.
-- Grain: one row.
SELECT
    Delimiter AS separator,
    CASE WHEN Quote = '''' THEN Quote ELSE '"' END AS quote,
    [field.name FOR field IN Columns] AS names
FROM sniff_csv(getvariable('header_path'), header = true, all_varchar = true, skip = 0, comment = '')
