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

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(floorplan_core STATIC ${core_sources})
target_include_directories(floorplan_core PUBLIC core)
target_compile_options(floorplan_core PUBLIC -Wall -Wextra -Wno-missing-designated-field-initializers -Wno-missing-field-initializers)
file(READ package.json package)
string(JSON version GET "${package}" version)
set_source_files_properties(core/write/parquet_file.cpp PROPERTIES COMPILE_DEFINITIONS FLOORPLAN_VERSION="${version}")
target_link_libraries(floorplan_core PUBLIC floorplan_libraries)

if(FLOORPLAN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(floorplan_core PUBLIC ${sanitizers} -O1 -gline-tables-only -fno-omit-frame-pointer)
  target_link_options(floorplan_core PUBLIC ${sanitizers})
elseif(EMSCRIPTEN)
  # Every visitor downloads the module, so only the files with loops over values are built for speed.
  file(GLOB hot_sources core/encoding/*.cpp core/column/*.cpp core/base/text.cpp
    core/query/value_*.cpp core/query/sort*.cpp core/query/pattern.cpp core/query/histogram.cpp core/query/profiler.cpp
    core/check/value_audit.cpp core/write/text_rows.cpp core/write/chunk_writer.cpp core/write/dictionary_builder.cpp)
  target_compile_options(floorplan_core PUBLIC -Oz)
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O2)
  set_source_files_properties(core/thrift/reader.cpp PROPERTIES COMPILE_OPTIONS "-O2;-mllvm;-inline-threshold=1000")
else()
  target_compile_options(floorplan_core PUBLIC -O2)
endif()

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
