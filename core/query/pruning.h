#pragma once

#include "query/filter.h"

/// Which rows a filter need not read. Every doubt is settled by reading.
namespace floorplan {

enum class SkipReason : uint8_t { Partition, Statistics, PageIndex, BloomFilter, Dictionary };
Names namesOf(SkipReason);

/// By what the log, the footer and the path alone say. Nothing if some row may match.
std::optional<SkipReason> ruleOutGroup(const Table& table, const Group& group, const Filter& filter);

struct Candidates {
  /// They count in the row group.
  RowRuns rows;
  /// What ruled out the others.
  SkipReason reason = SkipReason::Statistics;
};

/// By Bloom filters, page indexes and dictionaries too, which must be read.
Task<Candidates> findCandidates(const Table& table, const Group& group, const Filter& filter);

}  // namespace floorplan
