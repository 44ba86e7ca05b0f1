-- Each log has a clock of its own, so two in one file cannot be dated.
SELECT 'holds several logs, each with its UnixStartTime. Keep each in a file of its own' AS message
FROM lines
WHERE regexp_matches(line, '(?i)^\s*;\s*UnixStartTime\s*:')
HAVING count(DISTINCT trim(line)) > 1
