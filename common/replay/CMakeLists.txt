chicane_library(replay frame PkgConfig::jansson PkgConfig::zlib Threads::Threads)
