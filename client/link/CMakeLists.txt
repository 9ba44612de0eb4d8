chicane_library(link net PkgConfig::jansson)
