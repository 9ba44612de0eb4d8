# Each folder is a program that writes its kind of asset into the folder that it is given.
find_file(CHICANE_SIGN_FONT Roboto-BlackItalic.ttf REQUIRED PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF TTF google-roboto)
find_library(MESHOPTIMIZER meshoptimizer REQUIRED)
file(GLOB cars CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/cars/*.scene)

chicane_package(png libpng)
set(textures_links base PkgConfig::sdl PkgConfig::png PkgConfig::sdl_ttf)
set(textures_inputs ${CHICANE_SIGN_FONT})
set(models_links base scene PkgConfig::jansson ${MESHOPTIMIZER})
set(models_inputs ${cars})
set(music_links base video)

foreach(kind textures models music)
    file(GLOB sources CONFIGURE_DEPENDS ${kind}/*.c)
    add_executable(generate_${kind} ${sources})
    target_link_libraries(generate_${kind} PRIVATE ${${kind}_links})
    set_target_properties(generate_${kind} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/generators)
    add_custom_command(OUTPUT ${kind}.stamp
                       COMMAND generate_${kind} ${share}/${kind} ${${kind}_inputs}
                       COMMAND ${CMAKE_COMMAND} -E touch ${kind}.stamp
                       DEPENDS generate_${kind} ${${kind}_inputs}
                       COMMENT "Generating ${kind}")
    install(DIRECTORY ${share}/${kind} DESTINATION share/chicane)
endforeach()
add_custom_target(assets ALL DEPENDS textures.stamp models.stamp music.stamp)
