chicane_library(net replay)
