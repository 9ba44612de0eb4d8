cmake_minimum_required(VERSION 3.22)
project(chicane VERSION 0.1.0 LANGUAGES C)

option(CHICANE_CLIENT "Build the game and its generated assets" ON)
option(CHICANE_TESTS "Build the tests and benchmarks" OFF)
option(CHICANE_WERROR "Treat warnings as errors" OFF)
option(CHICANE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CHICANE_FUZZ "Link the fuzz targets with libFuzzer (needs clang)" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2") # assertions stay on
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE CHICANE_VERSION="${PROJECT_VERSION}")
# Fused multiply-adds would make the simulation's bits depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wundef -Wno-missing-field-initializers
                    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
add_link_options(LINKER:--as-needed)
if(CHICANE_WERROR)
    add_compile_options(-Werror)
endif()
if(CHICANE_SANITIZE OR CHICANE_FUZZ)
    set(CMAKE_C_FLAGS_RELEASE "-O1 -g")
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()
if(CHICANE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_library(sanitizers OBJECT EXCLUDE_FROM_ALL tests/sanitizers.c)
set_target_properties(sanitizers PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(CHICANE_SANITIZE)
    link_libraries($<TARGET_OBJECTS:sanitizers>)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# chicane_package(NAME MODULE): a pkg-config module, as PkgConfig::NAME.
function(chicane_package name module)
    pkg_search_module(${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${module})
endfunction()

chicane_package(enet libenet)
chicane_package(jansson jansson)
chicane_package(sodium libsodium)
chicane_package(utf8proc libutf8proc)
chicane_package(zlib zlib)
if(CHICANE_CLIENT)
    chicane_package(assimp assimp)
    chicane_package(cglm cglm)
    chicane_package(epoxy epoxy)
    chicane_package(sdl sdl2)
    chicane_package(sdl_image SDL2_image)
    chicane_package(sdl_ttf SDL2_ttf)
endif()

# chicane_library(NAME LINK...): every source of the current folder but main.c. It links
# each folder that it includes, and only folders that came before it.
function(chicane_library name)
    foreach(link ${ARGN})
        if(link MATCHES "^[a-z][a-z]+$" AND NOT TARGET ${link})
            message(FATAL_ERROR "${name} may not use ${link}, which does not stand below it")
        endif()
    endforeach()
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# chicane_program(NAME LIBRARY): the current folder's main.c, installed.
function(chicane_program name library)
    add_executable(${name} main.c)
    target_link_libraries(${name} PRIVATE ${library})
    install(TARGETS ${name})
endfunction()

# Each folder uses only those before it.
set(folders common/base common/scene common/track common/sim common/race common/frame common/ai
            common/replay common/net server client/link client/telemetry client/analyst client/bot)
if(CHICANE_CLIENT)
    list(APPEND folders client/video client/input client/audio client/content client/render
                        client/ui client/view client/editor client/game)
endif()
foreach(folder ${folders} assets)
    add_subdirectory(${folder})
endforeach()

if(CHICANE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
