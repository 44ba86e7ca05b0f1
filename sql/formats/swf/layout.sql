-- When the log's clock reads 0. Null where neither the setting nor the header says.
SET VARIABLE origin_us = coalesce(
    stated_origin_us(),
    (
        SELECT arg_min(try_cast(regexp_extract(line, ':\s*(\d{1,10})\s*$', 1) AS BIGINT), ordinal) * 1000000
        FROM lines
        WHERE regexp_matches(line, '(?i)^\s*;\s*UnixStartTime\s*:')
    )
);

SET VARIABLE processors = (
    SELECT nullif(arg_min(try_cast(regexp_extract(line, ':\s*(\d{1,9})\b', 1) AS BIGINT), ordinal), 0)
    FROM lines
    WHERE regexp_matches(line, '(?i)^\s*;\s*MaxProcs\s*:')
);
