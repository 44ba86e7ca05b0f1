SELECT finding(
    'shrunk_input', 'input',
    format('The input has shrunk from {} {} to {}. Check for files that are gone or cut short.', figure(usual_rows), what, figure(extent.rows))
) AS finding
FROM input_size, extent
WHERE input_size.rows < usual_rows
