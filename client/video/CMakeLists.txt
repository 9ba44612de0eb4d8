pkg_check_modules(ffmpeg REQUIRED QUIET IMPORTED_TARGET
                  libavformat libavcodec libavutil libswscale libswresample)
add_library(ffmpeg MODULE ffmpeg/reader.c ffmpeg/writer.c)
target_link_libraries(ffmpeg PRIVATE base PkgConfig::ffmpeg)
set_target_properties(ffmpeg PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/chicane)
install(TARGETS ffmpeg DESTINATION lib/chicane)

chicane_library(video base -ldl)
add_dependencies(video ffmpeg)
