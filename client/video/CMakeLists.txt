pkg_check_modules(ffmpeg REQUIRED QUIET IMPORTED_TARGET GLOBAL
                  libavformat libavcodec libavutil libswscale libswresample)
chicane_library(video base PkgConfig::ffmpeg)
