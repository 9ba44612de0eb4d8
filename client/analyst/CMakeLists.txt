chicane_library(analyst base scene replay telemetry PkgConfig::jansson)
chicane_program(chicane-replay analyst)
