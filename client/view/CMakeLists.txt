chicane_library(view render replay ai)
