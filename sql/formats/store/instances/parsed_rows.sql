-- The rows that the file's totals count.
FROM instances
