-- Adds up in sorted order, so the last digit does not depend on how threads split the rows.
CREATE MACRO total(x) AS list_sum(list_sort(list(x)));
