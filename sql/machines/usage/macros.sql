-- How machine_parts become readings in a format of samples. A format of another kind has its own of this file,
-- and of the two `whole_stretches.sql` and `stated_inventory.sql` beside it.
CREATE MACRO reading(total, weight) AS CASE WHEN weight > 0 THEN total::DOUBLE / weight END;
