chicane_library(base PkgConfig::msgpack PkgConfig::utf8proc PkgConfig::zlib m)
