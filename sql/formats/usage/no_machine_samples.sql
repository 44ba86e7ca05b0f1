-- Refuses an input without one valid sample.
SELECT 'The source holds no valid sample of any machine. Check --source and source.format.' AS message
WHERE NOT EXISTS (FROM file_machines)
