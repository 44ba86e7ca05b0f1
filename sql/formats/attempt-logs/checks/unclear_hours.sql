SELECT format(
    'The clocks went back between {} and {} UTC, and the local times there do not say in which pass each job came. Those buckets are incomplete.',
    strftime(max(starts_at), '%Y-%m-%d %H:%M'), strftime(max(ends_at), '%H:%M')
) AS message
FROM unclear_hours
HAVING count(*) > 0
