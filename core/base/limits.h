#pragma once

#include "base/bytes.h"

/// Every limit on what a file or a query may hold. `docs/formats.md` lists them for users.
namespace floorplan::limits {

constexpr int64_t kFooterBytes = 512 * kMiB;
constexpr int64_t kPageBytes = 512 * kMiB;
constexpr int64_t kPageHeaderBytes = 16 * kMiB;
constexpr int64_t kValuesInPage = int64_t{1} << 26;
constexpr int64_t kValuesInRow = int64_t{1} << 26;
constexpr int64_t kRows = int64_t{1} << 48;
constexpr int64_t kSchemaElements = 500'000;
constexpr int kNestingDepth = 100;
constexpr int kVariantDepth = 500;
constexpr int kDecimalDigits = 2'000;
/// JavaScript engines make no string much longer.
constexpr int64_t kCellsBytes = 400 * kMiB;
constexpr int64_t kBufferBytes = 1024 * kMiB;
constexpr int64_t kFilterBytes = kMiB;
constexpr int kFilterDepth = 200;
constexpr int64_t kUnwrappedBytes = 64 * kKiB * kMiB;

/// Of one commit, metadata file, manifest or deletion vector of a table's log, once it is unpacked.
constexpr int64_t kLogFileBytes = 256 * kMiB;
constexpr int64_t kTableFiles = 1'000'000;
/// Of a manifest's Avro schema, counting a named type each time that it is used.
constexpr int64_t kAvroTypes = 10'000;

}  // namespace floorplan::limits
