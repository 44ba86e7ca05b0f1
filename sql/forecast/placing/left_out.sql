-- The rows of a user's series that count for nothing.
SELECT format(
    'Rows that were set aside, and leave gaps: {} in {} series. In "{}", {}.',
    count(*), count(DISTINCT unique_id), arg_min(unique_id, (ordinal, unique_id)), arg_min(set_aside, (ordinal, unique_id))
) AS message
FROM judged_samples
WHERE set_aside IS NOT NULL
HAVING count(*) > 0
UNION ALL
SELECT format(
    'Series of over 200,000 buckets, of which only the newest 200,000 are used: {}, such as "{}". To use all, set a longer {}.',
    count(DISTINCT unique_id), min(unique_id), getvariable('step_setting')
)
FROM bucket_values
ANTI JOIN unusable_series USING (unique_id)
WHERE is_too_old
HAVING count(*) > 0
