find_package(meshoptimizer REQUIRED)
chicane_library(content base scene PkgConfig::assimp PkgConfig::jansson PkgConfig::sdl
                PkgConfig::sdl_image meshoptimizer::meshoptimizer)
