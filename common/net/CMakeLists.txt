chicane_library(net replay ai PkgConfig::enet PkgConfig::sodium)
