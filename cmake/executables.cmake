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

# What the executables find beside themselves: the examples, for the New Tab page, and fonts for a machine with none.
set(data ${PROJECT_BINARY_DIR}/share/bulkhead)
file(MAKE_DIRECTORY ${data}/fonts)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${data}/examples SYMBOLIC)
file(CREATE_LINK ${ENVIRONMENT_LIB_DIR}/../share/poppler ${data}/poppler SYMBOLIC)
configure_file(browser_process/fonts/fonts.conf ${data}/fonts COPYONLY)
foreach(font DejaVuSans SourceCodePro-Regular)
  configure_file(${ENVIRONMENT_LIB_DIR}/../fonts/${font}.ttf ${data}/fonts COPYONLY)
endforeach()
