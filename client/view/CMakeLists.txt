chicane_library(view base track race frame ai replay telemetry render ui)
