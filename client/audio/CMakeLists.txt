chicane_package(openal openal)
chicane_library(audio frame PkgConfig::openal)
