chicane_library(link base scene sim race frame ai replay net PkgConfig::jansson)
