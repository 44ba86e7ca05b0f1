-- The jobs of this unit's batch.
CREATE TABLE batch_jobs AS FROM job_batches WHERE batch = getvariable('batch');
