# Programs look for their assets in ../share/chicane, in the build tree as when installed.
set(share ${PROJECT_BINARY_DIR}/share/chicane)
file(MAKE_DIRECTORY ${share})

set(kinds tracks cars report scenes)
if(CHICANE_CLIENT)
    list(APPEND kinds shaders video)
endif()
foreach(kind ${kinds})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${kind} ${share}/${kind} SYMBOLIC)
    install(DIRECTORY ${kind} DESTINATION share/chicane)
endforeach()

if(CHICANE_CLIENT)
    add_subdirectory(generator)
endif()
add_subdirectory(package)
