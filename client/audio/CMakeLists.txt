chicane_package(openal openal)
chicane_library(audio base race frame PkgConfig::openal)
