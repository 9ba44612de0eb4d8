pkg_check_modules(ffmpeg REQUIRED QUIET IMPORTED_TARGET
                  libavformat libavcodec libavutil libswscale libswresample)
add_library(ffmpeg MODULE ffmpeg/writer.c)
add_executable(decoder ffmpeg/decoder.c)
target_link_libraries(ffmpeg PRIVATE base PkgConfig::ffmpeg)
target_link_libraries(decoder PRIVATE base PkgConfig::ffmpeg)
set_target_properties(ffmpeg decoder PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/chicane
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/chicane)
install(TARGETS ffmpeg decoder DESTINATION lib/chicane)

chicane_library(video base -ldl)
add_dependencies(video ffmpeg decoder)
