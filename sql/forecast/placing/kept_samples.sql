FROM judged_samples WHERE set_aside IS NULL
