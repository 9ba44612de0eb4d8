# msgpack-c was renamed in version 6, whose pkg-config file has paths that do not exist.
find_library(MSGPACK_LIBRARY NAMES msgpack-c msgpackc REQUIRED)
chicane_library(base ${MSGPACK_LIBRARY} PkgConfig::utf8proc Threads::Threads m)
# It also goes into the video module.
set_target_properties(base PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
