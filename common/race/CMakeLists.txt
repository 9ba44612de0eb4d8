chicane_library(race base track sim)
