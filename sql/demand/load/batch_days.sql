-- The time of this unit's batch.
SET VARIABLE from_us = (SELECT from_us FROM day_plan WHERE batch = getvariable('batch'));
SET VARIABLE until_us = (SELECT until_us FROM day_plan WHERE batch = getvariable('batch'));
CREATE MACRO is_in_batch(at_us) AS at_us >= getvariable('from_us') AND at_us < getvariable('until_us');
