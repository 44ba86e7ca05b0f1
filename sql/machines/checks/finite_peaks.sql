-- Levels that are missing, infinite or not a number.
FROM machine_peaks WHERE isfinite(level + median) IS NOT true
