# The main job on Google's 2011 trace: labels, request series, and hourly and daily forecasts.
#   tracecast run google-2011 --source TRACE_FOLDER
source:
  format: google-2011
time_zone: America/New_York
