chicane_library(replay base race frame PkgConfig::jansson PkgConfig::zlib Threads::Threads)
