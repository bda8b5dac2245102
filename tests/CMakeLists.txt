# What the tests and the fuzzer share: a host for the core, builders of files, and the fuzz targets.
file(GLOB support_sources CONFIGURE_DEPENDS core/support/*.cpp fuzz/targets/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC core .)
target_compile_definitions(test_support PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC floorplan_core)
set_target_properties(test_support PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(FLOORPLAN_FUZZ)
  add_executable(write_seeds fuzz/write_seeds.cpp)
  target_link_libraries(write_seeds PRIVATE test_support)
  add_executable(fuzz_core fuzz/entry.cpp)
  target_link_libraries(fuzz_core PRIVATE test_support -fsanitize=fuzzer)
  set(exclusion EXCLUDE_FROM_ALL)
endif()

find_package(Catch2 3 REQUIRED HINTS $ENV{FLOORPLAN_TOOLCHAIN})
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS core/*_test.cpp fuzz/*_test.cpp)
add_executable(core_tests ${exclusion} ${test_sources})
target_link_libraries(core_tests PRIVATE test_support Catch2::Catch2WithMain)
set_target_properties(core_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
include(Catch)
# The tests of damage throw and allocate so often that ASan's bookkeeping would take three times as long as they do.
catch_discover_tests(core_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600
  ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=0:malloc_context_size=8:quarantine_size_mb=16)
