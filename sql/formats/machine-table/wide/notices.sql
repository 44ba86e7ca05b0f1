SELECT format('Read as {}, with a column for each machine.', getvariable('metric')) AS message
