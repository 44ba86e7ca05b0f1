-- The repeated hours among a batch's times. Two files may place one attempt in different passes.
SET VARIABLE repeated_hours = (
    SELECT repeated_hours_in(list(DISTINCT day_of(at_us)))
    FROM (SELECT unnest([submit_us, start_us, end_us]) AS at_us FROM batch_attempts WHERE getvariable('time_zone') <> 'UTC')
);
