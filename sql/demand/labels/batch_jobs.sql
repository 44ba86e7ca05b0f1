-- The jobs of this unit's batch.
FROM job_batches WHERE batch = getvariable('batch')
