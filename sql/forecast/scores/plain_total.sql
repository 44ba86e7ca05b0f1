-- For a query that runs on one thread, which makes the last digit repeatable.
CREATE MACRO total(x) AS sum(x);
