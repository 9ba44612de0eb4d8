chicane_library(input base scene sim PkgConfig::sdl)
