-- Tasks add up, and time in which none ran counts as idle.
CREATE MACRO reading(total, weight) AS
    CASE WHEN weight > 0 THEN total::DOUBLE / (getvariable('machines.bucket_s')::BIGINT * 1000000) END;
