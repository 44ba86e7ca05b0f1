SELECT 'has no row with %idle or %memused. Export it with sadf -d FILE -- -u -r, and keep other tables in another source' AS message
WHERE NOT EXISTS (FROM parsed_rows)
