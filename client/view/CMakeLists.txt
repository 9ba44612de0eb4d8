chicane_library(view ui replay ai)
