#pragma once

#include "salvage/page_scan.h"

/// What salvage weighs readings by. A cost is in bits: a reading that costs one more is taken to be half as likely.
/// Evidence for a reading is a negative cost.
namespace floorplan::cost {

/// The best reading stands clear if every other costs this much more.
constexpr double kClearMargin = 4;

// How a page fits a form.
constexpr double kPadded = 5;
constexpr double kUndecodable = 10;
/// Levels that fill their section exactly do not come about by chance, so a form that does not see them is unlikely.
constexpr double kLevelsOverlooked = 16;
constexpr double kStatisticsDisagree = 4;
constexpr double kOddWidth = 6;
constexpr double kImplausibleValues = 6;

// How the values of two pages of one column compare.
constexpr double kContinues = -10;
constexpr double kAlike = -3;
constexpr double kUnlike = 4;
constexpr double kOtherKind = 12;

// How pages follow each other.
constexpr double kEncodingChanges = 12;
constexpr double kDictionaryComesAndGoes = 2;
constexpr double kShortPageInsideChunk = 6;
constexpr double kFullPageEndsChunk = 2;
constexpr double kSameName = -20;
constexpr double kIndexInsideGroup = 6;

// The shape of the whole.
constexpr double kNewColumn = 2;
constexpr double kGroupSizeChanges = 2;
/// A writer flushes whole row groups, so a file that ends between two pages seldom ends inside one.
constexpr double kEndsInsideGroup = 8;
constexpr double kSchemaOfDistantFile = 5;
/// How much better a guess must explain the pages than a schema does, for that schema to be refused.
constexpr double kOverrulesSchema = 10;

/// What is known of the writer from a healthy file of its making.
struct WriterHabits {
  bool writesOnePagePerChunk = false;

  static WriterHabits of(Bytes createdBy);
};

/// Whether the page has the size at which common writers start another.
bool isFull(const ScannedPage& page);
/// Of a writer that goes on with the same chunk after such a page. A reading pays for its oddest page, once.
double ofSplittingAfter(const ScannedPage& page, WriterHabits habits);
/// The same for a writer that starts another row group after one of this size.
double ofGroupSize(int64_t rows, int64_t bytes);
/// Of a table having an nth column, whatever its values. Wide tables are common, unless they have hardly any rows.
double ofWidth(size_t nth, int64_t rows);

}  // namespace floorplan::cost
