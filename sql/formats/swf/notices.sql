SELECT 'The log has no UnixStartTime, so its times count from 1970-01-01. Set source.origin to date it.' AS message
WHERE getvariable('origin_us') IS NULL
