# Builds the parts that the core uses of the libraries in libraries.toml, as the target `floorplan_libraries`.
# Their own build files are left aside: several cannot target WebAssembly, and all build far more than is needed.

if(NOT IS_DIRECTORY "${FLOORPLAN_LIBRARIES}")
  message(FATAL_ERROR "The libraries' sources are missing. Build with scripts/build, which fetches them.")
endif()

add_library(floorplan_libraries INTERFACE)
set(generated ${CMAKE_BINARY_DIR}/generated)

# SOURCES are globs and INCLUDE are folders, both within the library's folder. SMALL is for one that is never hot.
function(add_third_party name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SMALL" "" "SOURCES;INCLUDE;DEFINE")
  list(TRANSFORM arg_SOURCES PREPEND ${FLOORPLAN_LIBRARIES}/${name}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${FLOORPLAN_LIBRARIES}/${name}/)
  file(GLOB sources ${arg_SOURCES})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDE} ${generated}/${name})
  target_compile_definitions(${name} PUBLIC ${arg_DEFINE} PRIVATE NDEBUG)
  target_compile_options(${name} PRIVATE -w $<IF:$<BOOL:${arg_SMALL}>,-Oz,-O2>)
  target_link_libraries(floorplan_libraries INTERFACE ${name})
endfunction()

function(generate_header path)
  list(JOIN ARGN "\n#define " definitions)
  file(CONFIGURE OUTPUT ${generated}/${path} CONTENT "#pragma once\n#define ${definitions}\n")
endfunction()

add_third_party(zstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c INCLUDE lib
  DEFINE ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_TRACE=0 ZSTD_STRIP_ERROR_STRINGS ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
    HUF_FORCE_DECOMPRESS_X1)
# These serve the levels above 4, and would be most of the compressor's size if they were built for speed.
file(GLOB zstd_slow_levels ${FLOORPLAN_LIBRARIES}/zstd/lib/compress/zstd_lazy.c ${FLOORPLAN_LIBRARIES}/zstd/lib/compress/zstd_opt.c)
set_source_files_properties(${zstd_slow_levels} PROPERTIES COMPILE_OPTIONS "-Os;-DZSTD_NO_INLINE")

add_third_party(xxhash SOURCES xxhash.c INCLUDE .)

add_third_party(lz4 SOURCES lib/*.c INCLUDE lib)
target_link_libraries(lz4 PRIVATE xxhash)

add_third_party(zlib SOURCES adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c INCLUDE . DEFINE DYNAMIC_CRC_TABLE)

add_third_party(libdeflate SOURCES lib/*compress.c lib/adler32.c lib/crc32.c lib/utils.c lib/*/cpu_features.c
  INCLUDE .)

add_third_party(brotli SOURCES c/common/*.c c/dec/*.c INCLUDE c/include)

add_third_party(snappy SOURCES snappy.cc snappy-sinksource.cc snappy-stubs-internal.cc INCLUDE .)
target_compile_definitions(snappy PRIVATE
  HAVE_ATTRIBUTE_ALWAYS_INLINE=1 HAVE_BUILTIN_CTZ=1 HAVE_BUILTIN_EXPECT=1 HAVE_BUILTIN_PREFETCH=1)
set(HAVE_SYS_UIO_H_01 1)
configure_file(${FLOORPLAN_LIBRARIES}/snappy/snappy-stubs-public.h.in ${generated}/snappy/snappy-stubs-public.h)

add_third_party(thrift SMALL INCLUDE lib/cpp/src SOURCES
  lib/cpp/src/thrift/TOutput.cpp
  lib/cpp/src/thrift/protocol/TProtocol.cpp
  lib/cpp/src/thrift/transport/TTransportException.cpp)
generate_header(thrift/thrift/config.h
  HAVE_INTTYPES_H HAVE_NETINET_IN_H HAVE_STRERROR_R HAVE_SYS_PARAM_H "ARITHMETIC_RIGHT_SHIFT 1" "SIGNED_RIGHT_SHIFT_IS 1")
target_compile_definitions(thrift PRIVATE $<$<PLATFORM_ID:Linux>:STRERROR_R_CHAR_P>)
# Thrift's headers use these without including them.
target_compile_options(thrift PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:-includecstdlib;-includelimits;-includetypeinfo>")

add_third_party(mbedtls INCLUDE include DEFINE MBEDTLS_CONFIG_FILE=<mbedtls_features.h> SOURCES
  library/aes.c library/base64.c library/block_cipher.c library/constant_time.c library/gcm.c library/platform_util.c)
generate_header(mbedtls/mbedtls_features.h MBEDTLS_AES_C MBEDTLS_BASE64_C MBEDTLS_CIPHER_MODE_CTR MBEDTLS_GCM_C)

add_third_party(utf8proc SOURCES utf8proc.c INCLUDE . DEFINE UTF8PROC_STATIC)

add_executable(case_table scripts/case_table.c)
target_link_libraries(case_table PRIVATE utf8proc)
if(EMSCRIPTEN)
  # Node would take a .js file in this package for an ES module.
  set_target_properties(case_table PROPERTIES SUFFIX .cjs)
  target_link_options(case_table PRIVATE -Wno-version-check)
endif()
file(MAKE_DIRECTORY ${generated}/utf8proc)
add_custom_command(OUTPUT ${generated}/utf8proc/lower_case.inc ${generated}/utf8proc/upper_case.inc DEPENDS case_table
  COMMAND case_table lower > ${generated}/utf8proc/lower_case.inc
  COMMAND case_table upper > ${generated}/utf8proc/upper_case.inc)
add_custom_target(lower_case DEPENDS ${generated}/utf8proc/lower_case.inc)
add_dependencies(floorplan_libraries lower_case)

add_third_party(yyjson SMALL SOURCES src/yyjson.c INCLUDE src DEFINE YYJSON_DISABLE_UTILS=1 YYJSON_DISABLE_FAST_FP_CONV=1)

set(pcre2_parts auto_possess chkdint compile compile_class context extuni find_bracket match match_data newline ord2utf
  error pattern_info script_run string_utils study tables ucd valid_utf xclass)
list(TRANSFORM pcre2_parts REPLACE ".+" "src/pcre2_\\0.c")
add_third_party(pcre2 SMALL INCLUDE src SOURCES ${pcre2_parts} DEFINE PCRE2_CODE_UNIT_WIDTH=8 PCRE2_STATIC)
configure_file(${FLOORPLAN_LIBRARIES}/pcre2/src/pcre2.h.generic ${generated}/pcre2/pcre2.h COPYONLY)
configure_file(${FLOORPLAN_LIBRARIES}/pcre2/src/config.h.generic ${generated}/pcre2/config.h COPYONLY)
configure_file(${FLOORPLAN_LIBRARIES}/pcre2/src/pcre2_chartables.c.dist ${generated}/pcre2/chartables.c COPYONLY)
target_sources(pcre2 PRIVATE ${generated}/pcre2/chartables.c)
target_compile_definitions(pcre2 PRIVATE HAVE_CONFIG_H HAVE_MEMMOVE SUPPORT_PCRE2_8 SUPPORT_UNICODE)

target_include_directories(floorplan_libraries SYSTEM INTERFACE ${FLOORPLAN_LIBRARIES}/flatbuffers/include)
target_compile_definitions(floorplan_libraries INTERFACE FLATBUFFERS_LOCALE_INDEPENDENT=0)
