chicane_package(cmocka cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_compile_definitions(CHICANE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        CHICANE_BINARY_DIR="${PROJECT_BINARY_DIR}")

# Helpers, and the libraries they need, are linked only into the programs that call them.
set(libraries)
foreach(folder ${folders})
    get_filename_component(library ${folder} NAME)
    list(PREPEND libraries ${library})
endforeach()
file(GLOB support CONFIGURE_DEPENDS support/*.c)
if(CHICANE_CLIENT)
    file(GLOB client_support CONFIGURE_DEPENDS support/client/*.c)
endif()
add_library(test_support STATIC ${support} ${client_support})
target_link_libraries(test_support PUBLIC ${libraries} PkgConfig::cmocka PkgConfig::jansson)

# Each source is a program: unit/scene/parse.c becomes unit_scene_parse. Those in a folder named
# after a part of the game's client are left out of a build without it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     unit/*.c system/*.c fuzz/*.c bench/*.c)
if(NOT CHICANE_CLIENT)
    list(FILTER sources EXCLUDE REGEX "/(video|input|audio|content|render|ui|view|editor|game)/")
endif()
foreach(source ${sources})
    string(REGEX REPLACE "\\.c$" "" name ${source})
    string(REPLACE "/" "_" name ${name})
    string(REGEX MATCH "^[a-z]+" kind ${source})
    add_executable(${name} ${source})
    if(kind STREQUAL fuzz AND CHICANE_FUZZ)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    endif()
    target_link_libraries(${name} PRIVATE test_support)
    if(NOT kind STREQUAL bench)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${kind} TIMEOUT 240 SKIP_RETURN_CODE 77)
    endif()
endforeach()
