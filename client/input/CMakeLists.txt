chicane_library(input scene PkgConfig::sdl)
