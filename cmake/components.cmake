include_directories(${PROJECT_SOURCE_DIR})

# Fails the build of `target` if a file in `folder` includes one from outside it and the components that it depends on.
function(check_includes target folder)
  set(allowed ${folder})
  foreach(dependency IN LISTS ARGN)
    list(APPEND allowed ${MAY_INCLUDE_${dependency}})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set(MAY_INCLUDE_${target} ${allowed} CACHE INTERNAL "")
  list_sources(files ${folder} "*.[ch]*" "")
  add_custom_command(OUTPUT ${target}.layering DEPENDS ${files} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
                     COMMAND cmake/check_includes.sh ${folder} ${allowed}
                     COMMAND ${CMAKE_COMMAND} -E touch ${PROJECT_BINARY_DIR}/${target}.layering)
  set_property(TARGET ${target} APPEND PROPERTY SOURCES ${PROJECT_BINARY_DIR}/${target}.layering)
endfunction()

# Sets `out` to the files under `folder` that match `pattern`, except entry points and the subfolder `exclude`.
function(list_sources out folder pattern exclude)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/${pattern})
  list(FILTER files EXCLUDE REGEX "/(module_)?main\\.cc$|^${folder}/${exclude}/")
  set(${out} ${files} PARENT_SCOPE)
endfunction()

# Compiles the sources of each directory together, `batch` at a time, so that they pay once for their headers.
# Highway's kernels include their own file once for each instruction set, so they stay apart.
function(group_for_unity target batch)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH directory)
    string(MAKE_C_IDENTIFIER "${directory}" group)
    math(EXPR count_${group} "${count_${group}} + 1")
    math(EXPR index "(${count_${group}} - 1) / ${batch}")
    if(NOT source MATCHES "_simd\\.cc$")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group}_${index})
    endif()
  endforeach()
endfunction()

# Turns each style sheet, page or script in `folder` into <file>.inc, which holds its text as one string literal.
function(embed_resources target folder)
  file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.css ${folder}/*.html
       ${folder}/*.js)
  foreach(resource IN LISTS resources)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resource})
    file(READ ${resource} text)
    file(CONFIGURE OUTPUT resources/${resource}.inc CONTENT "R\"resource(@text@)resource\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/resources)
endfunction()

# component(<folder> DEPS <targets>... [EXPORTED] [BATCH <n>] [EXCLUDE <subfolder>] [TEST_MAIN <target>] [TEST_DEPS ...])
#
# Makes a library named after the folder's last part, and <name>_test from tests/<folder>. The browser lends its
# EXPORTED components to the library that --single-process loads, so that they exist once.
function(component folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXPORTED" "BATCH;EXCLUDE;TEST_MAIN" "DEPS;TEST_DEPS")
  cmake_path(GET folder FILENAME name)
  if(NOT arg_BATCH)
    set(arg_BATCH 12)
  endif()
  list_sources(sources ${folder} *.cc "${arg_EXCLUDE}")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${arg_DEPS})
  set_target_properties(${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
  if(NOT arg_EXPORTED)
    set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  endif()
  embed_resources(${name} ${folder})
  group_for_unity(${name} ${arg_BATCH})
  check_includes(${name} ${folder} ${arg_DEPS})
  test_program(${name}_test tests/${folder} "${arg_EXCLUDE}" "${arg_TEST_MAIN}" ${name} ${arg_TEST_DEPS})
endfunction()

add_custom_target(test_programs)

function(test_program name folder exclude main)
  list_sources(sources ${folder} *.cc "${exclude}")
  if(NOT sources)
    return()
  endif()
  if(NOT main)
    set(main GTest::gmock_main)
  endif()
  add_executable(${name} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} ${main} fuzzing test_support)
  # Tests are many and run briefly, so compiling them fast matters more.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  group_for_unity(${name} 12)
  add_dependencies(test_programs ${name})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT ${TEST_TIMEOUT})
endfunction()

function(proto_component folder)
  list_sources(protos ${folder} *.proto "")
  set(out ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${out})
  list(TRANSFORM protos REPLACE "(.*)\\.proto$" "${out}/\\1.pb.cc" OUTPUT_VARIABLE sources)
  list(TRANSFORM protos REPLACE "(.*)\\.proto$" "${out}/\\1.pb.h" OUTPUT_VARIABLE headers)
  add_custom_command(OUTPUT ${sources} ${headers} ${out}/protocol.pb DEPENDS ${protos}
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                     COMMAND protobuf::protoc --cpp_out=${out} --descriptor_set_out=${out}/protocol.pb ${protos})
  add_executable(traceable_fields cmake/traceable_fields.cc)
  target_link_libraries(traceable_fields PRIVATE protobuf::libprotobuf)
  set(list ${PROJECT_SOURCE_DIR}/${folder}/traceable.txt)
  add_custom_command(OUTPUT ${out}/${folder}/traceable.inc DEPENDS ${out}/protocol.pb ${list} traceable_fields
                     COMMAND traceable_fields ${out}/protocol.pb ${list} ${out}/${folder}/traceable.inc)
  add_library(proto STATIC ${sources} ${out}/${folder}/traceable.inc)
  set_target_properties(proto PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(proto SYSTEM PUBLIC ${out})
  target_link_libraries(proto PUBLIC protobuf::libprotobuf-lite)
  set(MAY_INCLUDE_proto ${folder} CACHE INTERNAL "")
endfunction()
