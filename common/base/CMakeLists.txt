chicane_library(base PkgConfig::msgpack PkgConfig::utf8proc Threads::Threads m)
# It also goes into the video module.
set_target_properties(base PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
