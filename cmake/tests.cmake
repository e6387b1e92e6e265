list_sources(support_sources tests/support *.cc "")
list(FILTER support_sources EXCLUDE REGEX "_main\\.cc$")
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test_support PUBLIC base GTest::gmock boost_json)
target_compile_options(test_support PRIVATE -O0)
set_source_files_properties(tests/support/shared_data.cc PROPERTIES
                            COMPILE_DEFINITIONS SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(fuzzing STATIC EXCLUDE_FROM_ALL tests/fuzz/fuzz.cc tests/fuzz/message_fuzz.cc)
target_link_libraries(fuzzing PRIVATE test_support ipc protobuf::libprotobuf ${LIBFUZZER})
target_compile_options(fuzzing PRIVATE -O0 ${NO_COVERAGE})

# browser_process_test is itself a browser, and looks for its children beside it.
add_dependencies(browser_process_test executables)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(child renderer gpu network)
  file(CREATE_LINK ../bin/bulkhead-${child} ${PROJECT_BINARY_DIR}/tests/bulkhead-${child} SYMBOLIC)
endforeach()

add_library(heap_test_main STATIC EXCLUDE_FROM_ALL tests/support/heap_test_main.cc)
target_link_libraries(heap_test_main PUBLIC platform test_support)

test_program(integration_test tests/integration "" "" base image_codecs sqlite3)

# A child of our own making, from tests/integration/<folder>/main.cc.
function(test_child name folder)
  add_executable(${name} EXCLUDE_FROM_ALL tests/integration/${folder}/main.cc)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(integration_test ${name})
endfunction()

# Takes the zygote's place in tests of what the browser does about a renderer that lies.
test_child(lying-renderer lying_renderer ipc)
test_child(swatch-plugin swatch_plugin host)
add_dependencies(integration_test executables)
