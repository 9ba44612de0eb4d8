chicane_library(view ui telemetry ai)
