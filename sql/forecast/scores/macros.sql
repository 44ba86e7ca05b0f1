-- Every metric, as an aggregate over rows of an actual y and a forecast. Rows without y count in none.

CREATE MACRO average(x) AS total(x) / nullif(count(x), 0);

CREATE MACRO mae(y, yhat) AS average(abs(y - yhat));
CREATE MACRO mse(y, yhat) AS average((y - yhat) ** 2);

-- In percent. MAPE leaves out actuals of 0; WAPE needs only one that is not.
CREATE MACRO mape(y, yhat) AS 100 * average(abs(y - yhat) / nullif(abs(y), 0));
CREATE MACRO wape(y, yhat) AS 100 * total(abs(y - yhat)) / nullif(total(abs(y)), 0);

CREATE MACRO pinball(y, q, p) AS average((y - q) * (p - (y < q)::INTEGER));
-- Of one forecast: twice the mean pinball loss of its nine deciles.
CREATE MACRO crps(y, deciles) AS 2 * list_avg(list_transform(deciles, lambda q, place: (y - q) * (place / 10 - (y < q)::INTEGER)));
CREATE MACRO coverage(y, q) AS avg((y <= q)::INTEGER);

-- Demand above a provisioned level, and level above demand, as shares of all demand.
CREATE MACRO shortfall(y, level) AS total((y - level) * (y > level)::INTEGER) / nullif(total(abs(y)), 0);
CREATE MACRO slack(y, level) AS total((level - y) * (y < level)::INTEGER) / nullif(total(abs(y)), 0);
