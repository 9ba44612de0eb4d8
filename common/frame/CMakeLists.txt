chicane_library(frame race)
