set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINKER_TYPE MOLD)
set(CMAKE_CXX_FLAGS_DEBUG "-O0 -g1 -D_GLIBCXX_ASSERTIONS")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# The same objects go into the child executables and into the library that --single-process loads.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -fno-semantic-interposition -fno-plt
                    -ffunction-sections -fdata-sections -mtls-dialect=gnu2)

# Loading libraries is most of the start-up time, so each executable gets only those that it calls.
add_link_options(LINKER:--as-needed,--gc-sections,-z,now)
execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE libc OUTPUT_STRIP_TRAILING_WHITESPACE)
if(libc MATCHES "[0-9.]+" AND CMAKE_MATCH_0 VERSION_GREATER_EQUAL 2.36)
  add_link_options(LINKER:-z,pack-relative-relocs)  # Older loaders cannot read these.
endif()

# Relative paths let two checkouts share one cache.
set(CMAKE_UNITY_BUILD_RELOCATABLE ON)
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE} base_dir=${PROJECT_SOURCE_DIR} hash_dir=false
                                  sloppiness=include_file_ctime,include_file_mtime)
endif()
