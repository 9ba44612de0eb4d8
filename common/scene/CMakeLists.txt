chicane_library(scene base PkgConfig::utf8proc)
