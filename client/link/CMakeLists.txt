chicane_library(link net)
