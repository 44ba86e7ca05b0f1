-- The comparison, with each split model's lead over the unsplit GRU in standard errors of the repeats.
-- Grain: as the table comparison.
SELECT
    unique_id, grain, ahead, run.model, run.labels, run.repeats, run.n, run.mape_mean, run.mape_sd, run.wape_mean,
    CASE WHEN run.model = 'igru_sd' THEN
        (unsplit.mape_mean - run.mape_mean) / nullif(sqrt((run.mape_sd ** 2 + unsplit.mape_sd ** 2) / run.repeats), 0)
    END AS lead
FROM comparison AS run
JOIN series_index USING (unique_id)
LEFT JOIN (FROM comparison WHERE model = 'gru') AS unsplit USING (unique_id, ahead)
ORDER BY step_s, unique_id, ahead, run.mape_mean, run.model, run.labels
