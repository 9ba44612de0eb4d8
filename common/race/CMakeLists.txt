chicane_library(race sim)
