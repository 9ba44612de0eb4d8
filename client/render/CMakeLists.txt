chicane_library(render content PkgConfig::epoxy PkgConfig::cglm)
