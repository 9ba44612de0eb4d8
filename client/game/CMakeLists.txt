chicane_library(game view input link telemetry Threads::Threads)
chicane_program(chicane game)
