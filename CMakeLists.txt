cmake_minimum_required(VERSION 3.28)
project(floorplan C CXX)

option(FLOORPLAN_SANITIZE "Build the core with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FLOORPLAN_FUZZ "Instrument the core and the libraries for libFuzzer" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(EMSCRIPTEN)
  set(wasm_options -O3 -flto -msimd128 -fwasm-exceptions)
  add_compile_options(${wasm_options} -DNDEBUG)
  add_link_options(${wasm_options})
elseif(FLOORPLAN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link,address)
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
else()
  target_compile_options(floorplan_core PUBLIC -O3)
endif()

if(EMSCRIPTEN)
  add_executable(floorplan wasm/bindings.cpp)
  target_link_libraries(floorplan PRIVATE floorplan_core embind)
  target_link_options(floorplan PRIVATE
    --no-entry -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sINCOMING_MODULE_JS_API=instantiateWasm -sFILESYSTEM=0
    # Embind would otherwise need `eval`, which the site's content security policy forbids.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB)
elseif(EXISTS ${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt)
  enable_testing()
  add_subdirectory(tests)
endif()
