# L-PAW's own protocol and comparison, as docs/l-paw.md reads them.
#   tracecast run l-paw-paper --source TRACE_FOLDER
# For other inputs set source.format, and machines.bucket_s=20 where samples come that often.
source:
  format: google-2011
time_zone: America/New_York
forecast:
  target: machines
machines:
  sample: 1000
  horizons_s: [20, 40, 60, 1200, 2400, 3600, 7200, 14400, 21600, 86400, 172800, 259200]
  models: [rnn, lstm, gru, esn, ar, linear, ann]
  # The models that run on each machine are slow. 13 buckets divide no hour, so the cutoffs move round the clock.
  cutoff_every: 13
  forecast: false
lpaw:
  required: true
  # Also with the paper's own choices, as lpaw_paper, and with its random split too, as lpaw_paper_hindsight.
  paper: true
tsa:
  sweep: [32, 64, 128, 256, 512]
