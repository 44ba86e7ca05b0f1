-- Refuses to count an attempt twice because its local times were read in the wrong zone.
SELECT format(
    'Job {} is in both {} and {}, with times that differ by {:g} h. Those of the first are local, and were read in {}. Set time_zone to the zone that they were written in.',
    wall.job_id, wall.file, fixed.file, (wall.submit_us - fixed.submit_us) / hour_us(), getvariable('time_zone')
) AS message
FROM (FROM batch_attempts WHERE is_local) AS wall
JOIN (FROM batch_attempts WHERE NOT is_local) AS fixed
    ON fixed.job_id = wall.job_id
    AND regexp_replace(fixed.task, '.* row \d+$', '') = regexp_replace(wall.task, '.* row \d+$', '')
WHERE wall.file <> fixed.file AND wall.duration_us = fixed.duration_us
    AND wall.start_us - wall.submit_us = fixed.start_us - fixed.submit_us
    AND (wall.submit_us - fixed.submit_us) % (hour_us() // 4) = 0
    AND abs(later_pass(wall.submit_us) - later_pass(fixed.submit_us)) BETWEEN 1 AND 14 * hour_us()
ORDER BY message
LIMIT 1
