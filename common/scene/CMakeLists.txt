chicane_library(scene base)
