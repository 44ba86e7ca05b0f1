-- Refuses an input without one valid sample.
SELECT 'The source holds no valid sample of any machine. Check --source and source.format.' AS message
WHERE NOT EXISTS (FROM machine_parts WHERE cpu_weight > 0 OR memory_weight > 0 OR disk_weight > 0)
