chicane_library(base PkgConfig::msgpack PkgConfig::utf8proc Threads::Threads m)
