chicane_library(net base scene sim race frame PkgConfig::enet PkgConfig::sodium PkgConfig::utf8proc)
