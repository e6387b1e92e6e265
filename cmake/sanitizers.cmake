set(SANITIZE "" CACHE STRING "What -fsanitize gets")
set(TEST_TIMEOUT 900)
if(NOT SANITIZE)
  return()
endif()

set(TEST_TIMEOUT 3000)

# NDEBUG_SANITIZER keeps Abseil's tables as the packaged protobuf has them. Warnings are the release build's business.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -DNDEBUG_SANITIZER -w")
# V8 has no type information for `vptr` and `function` to check.
add_compile_options(-fsanitize=${SANITIZE} -fno-sanitize=vptr,function)
add_link_options(-fsanitize=${SANITIZE})

add_library(sanitizer_options OBJECT cmake/sanitizer_options.cc)
link_libraries($<TARGET_OBJECTS:sanitizer_options>)

if(SANITIZE MATCHES address)
  add_compile_options(-fsanitize=fuzzer-no-link)
  set(NO_COVERAGE -fno-sanitize=fuzzer-no-link)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} --print-resource-dir OUTPUT_VARIABLE runtime
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(LIBFUZZER -Wl,-u,LLVMFuzzerRunDriver ${runtime}/lib/linux/libclang_rt.fuzzer_no_main-x86_64.a)
endif()
