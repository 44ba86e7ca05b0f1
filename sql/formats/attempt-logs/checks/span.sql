-- Refuses files without a request, and those whose times would make series too long to be meant.
WITH span AS (
    SELECT
        make_timestamp(min(first_submit_us))::DATE AS first_day,
        make_timestamp(max(last_us))::DATE AS last_day,
        arg_min(file, first_submit_us) AS first_file,
        arg_max(file, last_us) AS last_file
    FROM file_totals
)

SELECT 'The source lists no job, so there is nothing to count. Check --source.' AS message FROM span WHERE last_day IS NULL
UNION ALL
SELECT format(
    'Submit times run from {} (in {}) to {} (in {}), past the limit of 20 years. Mend or remove the stray rows.',
    first_day, first_file, last_day, last_file
)
FROM span
WHERE last_day > first_day + INTERVAL 20 YEAR
UNION ALL
SELECT format('The submit times in {} lie in the future, up to {}, and those in {} do not. Mend or remove it.', last_file, last_day, first_file)
FROM span
WHERE last_day > today() + 2 AND first_day < today() AND first_file <> last_file
