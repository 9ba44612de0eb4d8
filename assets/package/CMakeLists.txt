# What an installation has besides programs and assets, and the Debian package.

function(chicane_manual program summary)
    if(NOT TARGET ${program})
        return()
    endif()
    add_custom_command(OUTPUT ${program}.6.gz
                       COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:${program}>
                               ${summary} ${PROJECT_VERSION} ${program}.6.gz
                       DEPENDS ${program} manual.sh manual.awk manual_end.6
                       COMMENT "Writing the manual page of ${program}" VERBATIM)
    add_custom_target(${program}-manual ALL DEPENDS ${program}.6.gz)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.6.gz DESTINATION share/man/man6)
endfunction()

chicane_manual(chicane "race, watch and replay over a LAN")
chicane_manual(chicane-server "run Chicane races")
chicane_manual(chicane-replay "analyse, export and verify Chicane recordings")
chicane_manual(chicane-bot "put a Chicane server under load")

install(FILES chicane-server.service DESTINATION lib/systemd/system)

if(CHICANE_CLIENT)
    install(FILES chicane.desktop DESTINATION share/applications)
    install(FILES chicane.svg DESTINATION share/icons/hicolor/scalable/apps)
    set(CPACK_PACKAGE_NAME chicane)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "LAN racing game with live spectating and lap analysis")
    # Fonts, and libraries that are opened at run time, which dpkg-shlibdeps cannot see.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-roboto-unhinted, libgl1, libegl1")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libgl1-mesa-dri)
    # The game runs its own server, so one file has everything and stands in for the other package.
    set(CPACK_DEBIAN_PACKAGE_PROVIDES chicane-server)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS chicane-server)
    set(CPACK_DEBIAN_PACKAGE_REPLACES chicane-server)
else()
    set(CPACK_PACKAGE_NAME chicane-server)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Dedicated server and analysis tools for Chicane")
endif()

set(manual share/doc/${CPACK_PACKAGE_NAME})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual} RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual})

set(CPACK_PACKAGE_CONTACT "Chicane developers <nobody@chicane.invalid>"
    CACHE STRING "The package's maintainer")
string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)
configure_file(changelog.in changelog @ONLY)
execute_process(COMMAND gzip -9nkf changelog WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${manual})
install(FILES lintian-overrides DESTINATION share/lintian/overrides RENAME ${CPACK_PACKAGE_NAME})

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "One server runs the race. Players drive, spectators watch live, and every race\nis recorded for replay and lap analysis.")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
