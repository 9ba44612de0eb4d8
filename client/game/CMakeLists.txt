chicane_library(game view audio video input link telemetry Threads::Threads)
chicane_program(chicane game)
