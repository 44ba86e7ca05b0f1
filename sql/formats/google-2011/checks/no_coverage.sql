-- Refuses an input that covers no time at all.
SELECT 'The task events hold no row inside the trace''s window, so there is nothing to count. Check --source.' AS message
WHERE NOT EXISTS (FROM coverage)
