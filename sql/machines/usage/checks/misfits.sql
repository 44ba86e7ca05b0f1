SELECT format(
    'The values of {} {} the capacity of {:g} that a full machine is taken to read: the highest is {:.4g}. So no machine is called hot or idle, or given a size, by them. Set machines.capacity: 100 for percent, 1 for fractions, size for cores and GiB, or a machine''s size in the values'' unit.',
    metric, CASE WHEN exceeds THEN CASE WHEN highest > capacity THEN 'exceed' ELSE 'are negative, and do not fit' END ELSE 'look like fractions beside' END, capacity, highest
) AS message
FROM misfits
ORDER BY metric
