-- Whether two rows' values are equal where both have one. An export may gain a column.
CREATE MACRO agree(these, those) AS NOT list_contains([pair[1] = pair[2] FOR pair IN list_zip(these, those)], false);
