find_package(Boost CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(GTest CONFIG REQUIRED)
find_package(protobuf CONFIG REQUIRED)

# The other libraries are linked by name, from the environment that holds Node's V8 headers.
find_path(V8_INCLUDE_DIR v8.h PATH_SUFFIXES node REQUIRED)
cmake_path(GET V8_INCLUDE_DIR PARENT_PATH ENVIRONMENT_INCLUDE_DIR)
cmake_path(REPLACE_FILENAME ENVIRONMENT_INCLUDE_DIR lib OUTPUT_VARIABLE ENVIRONMENT_LIB_DIR)
include_directories(SYSTEM ${ENVIRONMENT_INCLUDE_DIR})
link_directories(${ENVIRONMENT_LIB_DIR})

# library_group(<name> <libraries>... [INCLUDE <subfolders of the environment's include folder>...])
function(library_group name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDE")
  list(TRANSFORM arg_INCLUDE PREPEND ${ENVIRONMENT_INCLUDE_DIR}/)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${arg_INCLUDE})
  target_link_libraries(${name} INTERFACE ${arg_UNPARSED_ARGUMENTS})
endfunction()

file(GLOB NODE_LIBRARY "${ENVIRONMENT_LIB_DIR}/libnode.so.*")
library_group(v8 ${NODE_LIBRARY} INCLUDE node)
# V8 has no type information, so no class that derives from one of its own can have any.
target_compile_options(v8 INTERFACE -fno-rtti)
library_group(image_codecs png turbojpeg jpeg webp webpdemux gif expat)
library_group(shaping harfbuzz freetype icui18n woff2dec z INCLUDE harfbuzz freetype2)
library_group(rasterizer cairo INCLUDE cairo)
library_group(pixman pixman-1 INCLUDE pixman-1)
