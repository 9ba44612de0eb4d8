chicane_library(ai frame)
