# The main job on a few parts of Google's 2011 trace. Those hold too few hours to learn from,
# so this adds 5-minute series and forecasts their next hour.
#   tracecast run google-2011-short --source TRACE_FOLDER
source:
  format: google-2011
time_zone: America/New_York
forecast:
  grain: 5min
  horizon: 12
network:
  window: 12
  outputs: 12
