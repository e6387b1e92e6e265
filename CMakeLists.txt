cmake_minimum_required(VERSION 4.0)
project(Bulkhead VERSION 0.1.0 LANGUAGES CXX)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/components.cmake)
enable_testing()

# Each folder is a component, and may include only those that it lists here. This file is the whole layering.

component(base DEPS icuuc psl EXPORTED EXCLUDE sandbox)
component(base/sandbox DEPS base seccomp)
proto_component(proto)
component(ipc DEPS base proto EXPORTED)

component(renderer_process/platform DEPS base v8 TEST_MAIN heap_test_main)
component(renderer_process/scheduler DEPS platform)
component(renderer_process/recording DEPS base v8)
component(renderer_process/loader DEPS scheduler ipc)
component(renderer_process/image DEPS platform image_codecs)
component(renderer_process/text DEPS platform shaping TEST_DEPS fonts)
component(renderer_process/dom DEPS loader TEST_MAIN heap_test_main)
component(renderer_process/css DEPS dom image text TEST_MAIN heap_test_main TEST_DEPS html)
component(renderer_process/html DEPS css TEST_MAIN heap_test_main)
component(renderer_process/layout DEPS html TEST_MAIN heap_test_main TEST_DEPS fonts)
component(renderer_process/paint DEPS layout TEST_MAIN heap_test_main TEST_DEPS fonts)
component(renderer_process/compositor DEPS paint rasterizer TEST_MAIN heap_test_main TEST_DEPS fonts gpu_process)
component(renderer_process/web DEPS layout TEST_DEPS bindings fonts)
component(renderer_process/animation DEPS web paint)
component(renderer_process/input DEPS web proto TEST_DEPS bindings fonts)
component(renderer_process/canvas DEPS web compositor TEST_DEPS bindings woff2enc)
component(renderer_process/bindings DEPS animation canvas input web recording BATCH 6 TEST_DEPS fonts)
component(renderer_process/inspector DEPS bindings boost_json TEST_DEPS fonts)
component(renderer_process/workers DEPS inspector)
component(renderer_process/page DEPS workers inspector input compositor)
component(renderer_process/app DEPS page sandbox)
component(renderer_process/node DEPS recording ipc sandbox uv)

# Only -O3 vectorizes their loops over the characters of a string.
foreach(target platform html)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()

component(gpu_process DEPS ipc hwy deflate z pixman turbojpeg webp TEST_DEPS image_codecs)
component(network_service DEPS ipc curl ssl crypto z brotlidec TEST_DEPS brotlienc)
component(browser_process/fonts DEPS base)
component(browser_process DEPS ipc fonts CLI11::CLI11 boost_json sqlite3 EXCLUDE fonts)

include(cmake/executables.cmake)
include(cmake/tests.cmake)

add_executable(compositing_kernels EXCLUDE_FROM_ALL bench/compositing_kernels.cc)
target_link_libraries(compositing_kernels PRIVATE gpu_process benchmark)
