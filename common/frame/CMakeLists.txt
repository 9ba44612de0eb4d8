chicane_library(frame sim)
