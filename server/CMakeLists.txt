chicane_library(server base scene race ai replay net PkgConfig::jansson PkgConfig::utf8proc)
chicane_program(chicane-server server)
