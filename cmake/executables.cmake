set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_executable(bulkhead browser_process/main.cc)
target_compile_definitions(browser_process PUBLIC BULKHEAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(bulkhead PRIVATE browser_process dl)
# The child libraries find base, ipc and proto here, so all of those go in.
set_target_properties(bulkhead PROPERTIES ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,base,ipc,proto")
add_custom_target(executables DEPENDS bulkhead)

# Each child is built twice from the same objects: as an executable, and as a library for --single-process.
function(child name folder component)
  add_executable(${name} ${folder}/main.cc)
  target_link_libraries(${name} PRIVATE ${component} sandbox)
  add_library(${name}-module MODULE ${folder}/module_main.cc)
  set_target_properties(${name}-module PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  # A symbol that the browser exports wins over the module's own copy.
  target_link_libraries(${name}-module PRIVATE ${component})
  add_dependencies(executables ${name} ${name}-module)
  set(children ${children} ${name} ${name}-module PARENT_SCOPE)
endfunction()

child(bulkhead-renderer renderer_process/app app)
# The loader looks for each symbol in the libraries in turn, and most of the 24,000 that it needs are libnode's own.
target_link_options(bulkhead-renderer PRIVATE ${NODE_LIBRARY} -lstdc++ -lc)
child(bulkhead-gpu gpu_process gpu_process)
child(bulkhead-network network_service network_service)

add_executable(bulkhead-node renderer_process/node/main.cc)
target_link_libraries(bulkhead-node PRIVATE node)
target_link_options(bulkhead-node PRIVATE ${NODE_LIBRARY} -lstdc++ -lc)
add_dependencies(executables bulkhead-node)
list(APPEND children bulkhead-node)

# It has no library for --single-process, since no other executable may load Poppler.
add_executable(bulkhead-plugin plugin_process/pdf/main.cc)
target_link_libraries(bulkhead-plugin PRIVATE pdf)
add_dependencies(executables bulkhead-plugin)
list(APPEND children bulkhead-plugin)
install(DIRECTORY ${ENVIRONMENT_LIB_DIR}/../share/poppler DESTINATION share)

# The New Tab page links to the examples.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/bulkhead)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/share/bulkhead/examples SYMBOLIC)
install(DIRECTORY examples DESTINATION share/bulkhead)

# SDL is loaded on demand, so nothing that is linked leads to it.
find_package(SDL3 CONFIG REQUIRED)
install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET libraries LIBRARY DESTINATION lib)

# An installed copy brings the environment's libraries along, and finds them relative to itself.
set_target_properties(bulkhead ${children} PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
install(TARGETS bulkhead ${children} RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")  # Or each 'lib//' in a path is warned of.
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib DIRECTORIES ${ENVIRONMENT_LIB_DIR}
        PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util))\\.so")
