chicane_library(server net)
chicane_program(chicane-server server)
