SELECT finding(rule, subject, message) AS finding FROM user_findings WHERE subject IS NOT NULL
