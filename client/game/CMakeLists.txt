chicane_package(alsa alsa)
chicane_package(wayland wayland-client)
chicane_library(game base scene track sim race replay net link telemetry video input audio content
                render ui view editor PkgConfig::sdl PkgConfig::utf8proc Threads::Threads
                PkgConfig::alsa PkgConfig::wayland)
chicane_program(chicane game)
