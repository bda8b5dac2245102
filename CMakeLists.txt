cmake_minimum_required(VERSION 3.28)
project(floorplan C CXX)

option(FLOORPLAN_SANITIZE "Build the core with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FLOORPLAN_FUZZ "Instrument the core and the libraries for libFuzzer" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(EMSCRIPTEN)
  set(wasm_options -flto -msimd128 -fwasm-exceptions)
  add_compile_options(${wasm_options} -DNDEBUG)
  add_link_options(${wasm_options})
elseif(FLOORPLAN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link,address)
  add_link_options(-fsanitize=fuzzer-no-link,address)
endif()

include(scripts/libraries.cmake)

add_library(core_settings INTERFACE)
target_include_directories(core_settings INTERFACE core)
target_compile_options(core_settings INTERFACE -Wall -Wextra -Wno-missing-designated-field-initializers -Wno-missing-field-initializers)
target_link_libraries(core_settings INTERFACE floorplan_libraries)
# Parsing the standard library again for each file would take most of a build's time.
target_precompile_headers(core_settings INTERFACE
  <algorithm> <charconv> <chrono> <cmath> <coroutine> <deque> <expected> <functional> <map> <memory> <optional> <ranges>
  <set> <span> <string> <unordered_map> <vector> <thrift/protocol/TCompactProtocol.h>)
if(FLOORPLAN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(core_settings INTERFACE ${sanitizers} -O1 -gline-tables-only -fno-omit-frame-pointer)
  target_link_options(core_settings INTERFACE ${sanitizers})
endif()

# Every visitor downloads the module, so only the files with loops over values are built for speed.
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS core/*.cpp)
file(GLOB hot_sources core/encoding/*.cpp core/column/*.cpp core/vector/*.cpp core/base/text.cpp core/thrift/reader.cpp core/codec/lzo.cpp core/codec/snappy_decoder.cpp
  core/query/value_*.cpp core/query/filter_evaluator.cpp core/query/common_values.cpp core/write/arrow_*.cpp core/query/sort*.cpp core/query/pattern.cpp core/query/histogram.cpp core/query/bin_scale.cpp core/query/profiler.cpp
  core/sql/accumulator.cpp core/sql/aggregate_functions.cpp core/base/characters.cpp core/sql/evaluate.cpp core/sql/group_table.cpp
  core/sql/kernel.cpp core/sql/numbering.cpp core/sql/sinks.cpp core/sql/time_parts.cpp
  core/check/value_audit.cpp core/write/text_rows.cpp core/write/chunk_writer.cpp core/write/dictionary_builder.cpp
  core/write/encoders.cpp core/write/value_summary.cpp core/compare/digest.cpp core/compare/matching.cpp)
list(REMOVE_ITEM cold_sources ${hot_sources})
add_library(core_hot OBJECT ${hot_sources})
add_library(floorplan_core STATIC ${cold_sources} $<TARGET_OBJECTS:core_hot>)
target_link_libraries(core_hot PRIVATE core_settings)
target_link_libraries(floorplan_core PUBLIC core_settings)
if(EMSCRIPTEN)
  target_compile_options(core_hot PRIVATE -O2)
  target_compile_options(floorplan_core PUBLIC -Oz)
  set_source_files_properties(core/thrift/reader.cpp PROPERTIES COMPILE_OPTIONS "-mllvm;-inline-threshold=1000")
endif()

# Most of the time for a file goes to its headers, so the native builds and clang-tidy take a module at a time.
if(NOT EMSCRIPTEN)
  foreach(source IN LISTS hot_sources cold_sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME module)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${module})
  endforeach()
  set_target_properties(core_hot floorplan_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()

file(READ package.json package)
string(JSON version GET "${package}" version)
set_source_files_properties(core/write/parquet_file.cpp PROPERTIES COMPILE_DEFINITIONS FLOORPLAN_VERSION="${version}")

if(EMSCRIPTEN)
  add_executable(floorplan wasm/bindings.cpp)
  target_link_libraries(floorplan PRIVATE floorplan_core embind)
  target_link_options(floorplan PRIVATE
    -Os --no-entry -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sINCOMING_MODULE_JS_API=instantiateWasm -sFILESYSTEM=0
    # Embind would otherwise need `eval`, which the site's content security policy forbids.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    # Engines optimise a function once it is hot, and a small loop is ready long before a large function around it.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60
    -sINITIAL_HEAP=32MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB)
elseif(EXISTS ${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt)
  enable_testing()
  add_subdirectory(tests)
endif()
