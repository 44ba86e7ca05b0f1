# The main job on the bundled trace, which is synthetic. `npm start` runs it.
source:
  format: google-2011
  path: ../data-samples/google-2011
time_zone: America/New_York
