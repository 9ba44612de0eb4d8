chicane_library(telemetry replay)
