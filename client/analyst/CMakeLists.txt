chicane_library(analyst telemetry)
chicane_program(chicane-replay analyst)
