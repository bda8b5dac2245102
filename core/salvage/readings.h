#pragma once

#include "salvage/grouping.h"
#include "salvage/opening.h"

/// Chooses how to read pages that have lost their footer. Take a file of two text columns in four row groups, which is
/// eight chunks of 2,048 rows. As eight columns in one row group it fits, and so it does as one column in eight. But
/// each column costs a little and so does a second row group, while a chunk that is like the last one of its column
/// earns. Only with two columns is every chunk like its predecessor, so that reading costs least by far, and is taken.
/// Had all eight been alike, several readings would have cost about the same, and the user would have been asked.
namespace floorplan {

/// What is left of a file's own footer.
struct FooterRemains {
  std::shared_ptr<const Schema> schema;
  std::vector<int64_t> groupRows;
};

enum class SchemaSource : uint8_t { Footer, Donor, Neighbour, Guess };

struct Ranking {
  SchemaSource source = SchemaSource::Guess;
  /// The best, and those that it does not stand clear of. Empty if the pages fit nothing that there is to try.
  std::vector<Reading> readings;
  cost::WriterHabits habits;
};

/// Reads the pages before the first gap: with the schema that is left, else the donor's or a neighbour's, else with
/// none.
Task<Ranking> rankReadings(PageTrial& trial, const PageScan& scan, const FooterRemains& remains,
                           const OpenContext& context);

/// What several readings agree on, if they differ only in how the pages end or none has a whole row.
std::optional<Reading> commonPart(std::span<const Reading> readings);

/// Adds the row groups that can be found again after each gap.
Task<> readPastGaps(PageTrial& trial, const PageScan& scan, cost::WriterHabits habits, Reading& reading);

}  // namespace floorplan
