-- Machines that the settings list and the input has no valid value for.
WITH absent AS (
    SELECT unnest(coalesce(getvariable('machines.ids')::VARCHAR[], [])) AS machine_id
    EXCEPT
    SELECT machine_id FROM file_machines
)

SELECT
    format(
        'machines.ids: the input has no usage for {}{}.',
        array_to_string(list(machine_id ORDER BY machine_id)[:20], ', '),
        CASE WHEN count(*) > 20 THEN format(' and {} more', count(*) - 20) ELSE '' END
    ) AS message
FROM absent
HAVING count(*) > 0
