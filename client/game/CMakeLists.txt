chicane_library(game editor view audio video input link telemetry Threads::Threads)
chicane_program(chicane game)
