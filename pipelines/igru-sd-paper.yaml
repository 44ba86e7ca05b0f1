# IGRU-SD's own protocol and comparison, as docs/methods.md reads them.
#   tracecast run igru-sd-paper --source TRACE_FOLDER
source:
  format: google-2011
time_zone: America/New_York
forecast:
  resources: [cpu]
  from: 2011-05-02
  days: 21
  daily: direct
  horizon: 24
  models: [gru, lstm, rnn, arima]
load:
  forecast: false
backtest:
  buckets: 168
network:
  outputs: 1
  learning_rate: 0.0001
  batch_size: 1
  calendar: false
  feedback: true
comparison:
  repeats: 10
  # As the paper reports them for Google's real trace.
  reported_mape:
    hourly: { igru_sd: 7.32, lstm: 13.24, rnn: 15.73, arima: 19.56 }
    daily: { igru_sd: 9.64, lstm: 16.68, rnn: 18.43, arima: 22.81 }
