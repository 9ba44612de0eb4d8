chicane_library(frame base sim race)
