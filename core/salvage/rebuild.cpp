#include "salvage/rebuild.h"

#include <algorithm>

#include "format/writer_metadata.h"
#include "salvage/column_guess.h"
#include "salvage/reanchor.h"

namespace floorplan {
namespace {

std::shared_ptr<File> fileOf(std::shared_ptr<const Source> source, Range extent, const FooterPlan& plan,
                             OpenContext& context) {
  Footer footer = Footer::parse(share(writeFooter(plan)), 0, false, {}, context.schemas);
  return std::make_shared<File>(std::move(source), extent, Range{}, std::move(footer));
}

ColumnMetaData describeRun(std::span<const ScannedPage> pages, int64_t base) {
  ColumnMetaData meta{.encodings = {Encoding::Rle, Encoding::BitPacked}};
  meta.dataPageOffset = pages[pages[0].isDictionary ? 1 : 0].bytes.start - base;
  if (pages[0].isDictionary) meta.dictionaryPageOffset = pages[0].bytes.start - base;
  meta.totalCompressedSize = pages.back().bytes.end - pages[0].bytes.start;
  for (const ScannedPage& page : pages) {
    meta.numValues += page.isDictionary ? 0 : page.values;
    meta.totalUncompressedSize += page.unpackedSize;
    if (!std::ranges::contains(meta.encodings, page.encoding)) meta.encodings.push_back(page.encoding);
  }
  return meta;
}

PlannedGroup planGroup(const PageTrial& trial, const PageGroup& group, const Schema& schema, int64_t base) {
  PlannedGroup planned{.rows = group.rows};
  for (int leaf = 0; leaf < schema.leafCount(); ++leaf) {
    const PageRun run = std::cmp_less(leaf, group.chunks.size()) ? group.chunks[leaf] : PageRun{};
    ColumnMetaData meta{.dataPageOffset = trial.pages()[group.chunks.back().last - 1].bytes.end - base};
    if (run.last > run.first) {
      meta = describeRun(trial.pages().subspan(run.first, run.last - run.first), base);
      meta.codec = run.codec.value_or(trial.usualCodec());
    }
    meta.type = schema.leaf(leaf).type.physical;
    planned.chunks.push_back({.metaData = std::move(meta)});
  }
  return planned;
}

size_t countPages(std::span<const PageGroup> groups) {
  size_t pages = 0;
  for (const PageGroup& group : groups) pages += group.chunks.back().last - group.chunks[0].first;
  return pages;
}

Task<ReadingSummary> summarize(PageTrial& trial, const Reading& reading) {
  const std::shared_ptr<const Schema> schema =
      reading.schema ? reading.schema : (co_await guessColumns(trial, reading, {})).schema;
  ReadingSummary summary{.rowGroups = std::ssize(reading.groups)};
  for (const Column& column : schema->columns) summary.types.push_back(column.typeName());
  for (const PageGroup& group : reading.groups) summary.rows += group.rows;
  const bool endsEarly = !reading.groups.empty() && !reading.groups.back().isWhole;
  summary.description = message(Counted{std::ssize(summary.types), "column"}, " (", listed(summary.types), ") and ",
                                Counted{summary.rows, "row"}, " in ", Counted{summary.rowGroups, "row group"},
                                endsEarly ? ", the last cut short" : "");
  co_return summary;
}

std::string whyNoneFits(SchemaSource source, const Choices& choices) {
  if (source == SchemaSource::Donor) return "Its pages do not fit the donor's schema.";
  if (source == SchemaSource::Neighbour) return "Its pages fit none of the other files' schemas.";
  if (choices.columnCount)
    return message("Its pages do not make row groups of ", Counted{*choices.columnCount, "column"}, ".");
  return "Its pages do not make row groups of any columns that can be guessed.";
}

std::string howRebuilt(SchemaSource source, const Reading& reading, const PageScan& found) {
  if (source == SchemaSource::Footer) return "The schema comes from what is left of the footer.";
  if (source == SchemaSource::Donor) return "The schema comes from the donor file.";
  if (source == SchemaSource::Neighbour) return "The schema is borrowed from the files beside it.";
  const bool mayLackColumns = reading.groups.size() == 1 && !found.isLastGroupWhole();
  return message(
      "The columns, their number and their types are guesses from the pages: check them, or give a healthy file with "
      "the same schema.",
      mayLackColumns ? " It has only one row group, so later columns may be missing." : "");
}

/// Nothing if several stand and the user has chosen none. `fault` lists them either way.
Task<std::optional<Reading>> choose(PageTrial& trial, Ranking& ranking, const Choices& choices, Finding& fault) {
  std::vector<Reading>& readings = ranking.readings;
  if (choices.reading && !Range{0, std::ssize(readings)}.contains(*choices.reading))
    fail(Cause::BadQuery, "There is no such reading: the pages allow only ", Counted{std::ssize(readings), "reading"},
         ".");
  if (readings.size() == 1) co_return std::move(readings[0]);
  fault.readings.emplace();
  for (const Reading& reading : readings) fault.readings->push_back(co_await summarize(trial, reading));
  if (choices.reading) co_return std::move(readings[*choices.reading]);
  if (std::optional<Reading> common = commonPart(readings)) co_return common;
  fault.message += " Its pages fit several readings about equally well, so no row can be called whole.";
  fault.advising(ranking.source == SchemaSource::Guess ? "Choose one of the readings, set the number of columns, or "
                                                         "give a healthy file with the same schema as a donor."
                                                       : "Look at the rows of each reading, and choose one.");
  co_return std::nullopt;
}

/// The lender's metadata may refine its columns' types. What else it holds may be about its own rows.
std::optional<std::vector<KeyValue>> lentMetadata(const Schema& schema, const OpenContext& context) {
  constexpr Bytes kOfTypes[] = {keys::kArrowSchema,      keys::kGeo,
                                keys::kSparkVersion,     keys::kSparkLegacyDateTime,
                                keys::kSparkLegacyInt96, keys::kSparkTimeZone};
  const auto lends = [&](const std::shared_ptr<const File>& file) { return file && &file->schema() == &schema; };
  const auto neighbour = std::ranges::find_if(context.neighbours, lends);
  const File* lender = lends(context.donor)                    ? context.donor.get()
                       : neighbour != context.neighbours.end() ? neighbour->get()
                                                               : nullptr;
  std::optional<std::vector<KeyValue>> lent = lender ? lender->footer().meta.keyValueMetadata : std::nullopt;
  if (lent) std::erase_if(*lent, [&](const KeyValue& entry) { return !std::ranges::contains(kOfTypes, entry.key); });
  return lent;
}

void noteLeftovers(Rebuilt& rebuilt, const PageScan& found, size_t placed, Cause cause) {
  for (const Range gap : found.gaps) {
    rebuilt.findings.push_back(
        finding(Cause::PageDamaged, "Expected pages from byte ", gap.start, " to ", gap.end,
                ", found bytes that cannot be trusted. Their rows are lost, and cannot be counted.")
            .at(gap));
  }
  // A dictionary whose data pages were cut off holds no rows of its own.
  const size_t unplaced =
      found.pages.size() - placed - (found.pages.back().isDictionary && placed < found.pages.size() ? 1 : 0);
  if (unplaced == 0) return;
  rebuilt.findings.push_back(
      finding(cause, Counted{static_cast<int64_t>(unplaced), "whole page"},
              " could not be given to a column and rows with certainty, and their values are left out."));
}

}  // namespace

Task<Rebuilt> rebuildFromPages(std::shared_ptr<const Source> source, Range extent, const PageScan& found,
                               const FooterRemains& remains, Finding fault, OpenContext& context) {
  const auto refusal = [&](const std::string& why) {
    fault.message += " " + why;
    const bool hasRows = !std::ranges::all_of(found.pages, &ScannedPage::isDictionary);
    fault.advising(hasRows ? "Get another copy, or give a healthy file with the same schema as a donor."
                           : "Get another copy, or run its writer again.");
    return Rebuilt{.findings = {fault}};
  };
  if (std::ranges::all_of(found.pages, &ScannedPage::isDictionary)) co_return refusal("It holds no whole data page.");
  PageTrial trial(*source, found.pages);
  Ranking ranking = co_await rankReadings(trial, found, remains, context);
  if (ranking.readings.empty()) co_return refusal(whyNoneFits(ranking.source, context.choices));
  std::optional<Reading> reading = co_await choose(trial, ranking, context.choices, fault);
  if (!reading) co_return Rebuilt{.findings = {fault}};

  Rebuilt rebuilt;
  if (!reading->schema) {
    GuessedSchema guessed = co_await guessColumns(trial, *reading, context.choices.guesses);
    reading->schema = guessed.schema;
    rebuilt.part.alternatives = std::move(guessed.alternatives);
  }
  co_await readPastGaps(trial, found, ranking.habits, *reading);
  std::erase_if(reading->groups, [](const PageGroup& group) { return group.rows == 0; });
  if (reading->groups.empty()) co_return refusal("Its pages do not make a row group.");

  FooterPlan plan{.schema = reading->schema->elements(), .keyValue = lentMetadata(*reading->schema, context)};
  for (const PageGroup& group : reading->groups)
    plan.groups.push_back(planGroup(trial, group, *reading->schema, extent.start));
  rebuilt.part.file = fileOf(std::move(source), extent, plan, context);
  rebuilt.part.file->blameMissingRowsOn(found.gaps.empty() ? fault.cause : Cause::PageDamaged);
  fault.message += " " + howRebuilt(ranking.source, *reading, found);
  rebuilt.findings.push_back(fault);
  noteLeftovers(rebuilt, found, countPages(reading->groups), fault.cause);
  co_return rebuilt;
}

std::shared_ptr<File> rebuildWithFooter(std::shared_ptr<const Source> source, const File& misfit, const PageScan& found,
                                        OpenContext& context) {
  const FileMetaData& meta = misfit.footer().meta;
  const FooterPlan plan{misfit.schema().elements(), reanchor(misfit, found.pages), meta.keyValueMetadata,
                        meta.createdBy, meta.columnOrders};
  return fileOf(std::move(source), {0, misfit.extent().end}, plan, context);
}

}  // namespace floorplan
