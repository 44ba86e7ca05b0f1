-- A file of instances holds all that started in some time.
SELECT entry, start_us AS at_us FROM later_rows WHERE start_us IS NOT NULL
