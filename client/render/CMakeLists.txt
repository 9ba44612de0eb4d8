find_package(meshoptimizer REQUIRED)
chicane_library(render base scene content PkgConfig::cglm PkgConfig::epoxy PkgConfig::sdl
                meshoptimizer::meshoptimizer)
