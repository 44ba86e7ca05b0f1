-- The rows that the file's totals count.
CREATE VIEW raw AS FROM instances;
