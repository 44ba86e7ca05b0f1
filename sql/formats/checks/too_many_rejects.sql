-- Refuses files that were read under a higher `source.max_reject_share` than today's.
SELECT format(
    '{}, line {}: {}. {} of its {} rows are malformed, past source.max_reject_share ({}). Mend the file, or raise that share.',
    file, min(line), arg_min(reason, line), count(*), max(file_rows), getvariable('source.max_reject_share')
) AS message
FROM rejects
GROUP BY file
HAVING count(*) / max(file_rows) > getvariable('source.max_reject_share')
ORDER BY file
