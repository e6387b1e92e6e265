# An installed copy brings the environment's libraries along. They go in a folder of their own, so that they never
# stand in for the system's.
set(libraries lib/bulkhead)

# Left to itself, CMake would pad the search path with empty entries, which mean the current folder.
set_target_properties(bulkhead ${children} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${ENVIRONMENT_LIB_DIR})
set_property(TARGET bulkhead ${children} APPEND PROPERTY INSTALL_RPATH $ORIGIN/../${libraries})
install(TARGETS bulkhead ${children} RUNTIME_DEPENDENCY_SET needed RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

# SDL is loaded on demand, so nothing that is linked leads to it.
find_package(SDL3 CONFIG REQUIRED)
install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET needed LIBRARY DESTINATION ${libraries})
install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")  # Or each 'lib//' in a path is warned of.
install(RUNTIME_DEPENDENCY_SET needed DESTINATION ${libraries} DIRECTORIES ${ENVIRONMENT_LIB_DIR}
        PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util))\\.so")

# The copies must not look in the environment.
foreach(target bulkhead ${children})
  get_target_property(type ${target} TYPE)
  set(file "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/$<IF:$<STREQUAL:${type},EXECUTABLE>,bin,lib>/$<TARGET_FILE_NAME:${target}>")
  install(CODE "file(RPATH_SET FILE \"${file}\" NEW_RPATH [[$ORIGIN/../${libraries}]])")
endforeach()

install(DIRECTORY examples ${data}/fonts ${ENVIRONMENT_LIB_DIR}/../share/poppler DESTINATION share/bulkhead)
install(DIRECTORY docs DESTINATION share/doc/bulkhead)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/bulkhead)

add_executable(flag_pages EXCLUDE_FROM_ALL cmake/flag_pages.cc browser_process/cli/flags.cc)
target_compile_definitions(flag_pages PRIVATE BULKHEAD_VERSION="${PROJECT_VERSION}")
target_compile_options(flag_pages PRIVATE -O0)
add_custom_target(installable DEPENDS executables)
function(install_flag_page format path)
  add_custom_command(OUTPUT flags.${format} DEPENDS flag_pages COMMAND flag_pages ${format} > flags.${format})
  target_sources(installable PRIVATE ${PROJECT_BINARY_DIR}/flags.${format})
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  install(FILES ${PROJECT_BINARY_DIR}/flags.${format} DESTINATION share/${folder} RENAME ${name})
endfunction()
install_flag_page(man man/man1/bulkhead.1)
install_flag_page(bash bash-completion/completions/bulkhead)
install_flag_page(zsh zsh/site-functions/_bulkhead)
install_flag_page(fish fish/vendor_completions.d/bulkhead.fish)

install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${PROJECT_SOURCE_DIR}/cmake/finish_install.sh]]
                              [[${ENVIRONMENT_LIB_DIR}/..]] \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" [[${CMAKE_STRIP}]])")
