#include "salvage/rebuild.h"

#include <algorithm>

#include "salvage/grouping.h"
#include "salvage/neighbours.h"
#include "salvage/reanchor.h"
#include "salvage/schema_guess.h"

namespace floorplan {
namespace {

std::shared_ptr<File> fileOf(std::shared_ptr<const Source> source, Range extent, const FooterPlan& plan,
                             OpenContext& context) {
  Footer footer = Footer::parse(share(writeFooter(plan)), 0, false, {}, context.schemas);
  return std::make_shared<File>(std::move(source), extent, Range{}, std::move(footer));
}

ColumnMetaData describeRun(std::span<const StrayPage> pages, int64_t base) {
  ColumnMetaData meta{.encodings = {Encoding::Rle, Encoding::BitPacked}};
  meta.dataPageOffset = pages[pages[0].isDictionary ? 1 : 0].bytes.start - base;
  if (pages[0].isDictionary) meta.dictionaryPageOffset = pages[0].bytes.start - base;
  meta.totalCompressedSize = pages.back().bytes.end - pages[0].bytes.start;
  for (const StrayPage& page : pages) {
    meta.numValues += page.isDictionary ? 0 : page.values;
    meta.totalUncompressedSize += page.unpackedSize;
    if (!std::ranges::contains(meta.encodings, page.encoding)) meta.encodings.push_back(page.encoding);
  }
  return meta;
}

Task<PlannedGroup> planGroup(PageTrial& trial, const StrayGroup& group, const Schema& schema, int64_t base) {
  PlannedGroup planned{.rows = group.rows};
  for (int leaf = 0; leaf < schema.leafCount(); ++leaf) {
    const PageRun run = std::cmp_less(leaf, group.chunks.size()) ? group.chunks[leaf] : PageRun{};
    ColumnMetaData meta{.dataPageOffset = trial.pages()[group.chunks.back().last - 1].bytes.end - base};
    if (run.last > run.first) {
      meta = describeRun(trial.pages().subspan(run.first, run.last - run.first), base);
      meta.codec = co_await trial.codecOf(run.first, run.last);
    }
    meta.type = schema.leaf(leaf).type.physical;
    planned.chunks.push_back({.metaData = std::move(meta)});
  }
  co_return planned;
}

std::shared_ptr<const Schema> adopt(const GuessedSchema& guessed, Part& part) {
  std::vector<SchemaElement> elements{{.name = "schema", .numChildren = static_cast<int32_t>(guessed.columns.size())}};
  for (const GuessedColumn& column : guessed.columns) {
    elements.push_back(column.element);
    part.alternatives.push_back(column.alternatives);
  }
  return std::make_shared<const Schema>(std::move(elements));
}

void noteLeftovers(Rebuilt& rebuilt, const StrayPages& found, size_t placed, Cause cause) {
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

Task<std::expected<Rebuilt, std::string>> rebuildFromPages(std::shared_ptr<const Source> source, Range extent,
                                                           const StrayPages& found, const FooterRemains& remains,
                                                           Cause cause, OpenContext& context) {
  if (std::ranges::all_of(found.pages, &StrayPage::isDictionary))
    co_return std::unexpected("It holds no whole data page.");
  PageTrial trial(*source, found.pages);
  Rebuilt rebuilt{.method = remains.schema ? "The schema comes from what is left of the footer."
                                           : "The schema comes from the donor file."};
  std::shared_ptr<const Schema> schema = remains.schema ? remains.schema : context.donor;
  std::vector<int64_t> knownRows = remains.groupRows;
  if (!schema && !context.neighbours.empty()) {
    const auto borrowed = co_await borrowSchema(trial, found, context);
    if (!borrowed) co_return std::unexpected(borrowed.error());
    schema = *borrowed;
    rebuilt.method = "The schema is borrowed from the files beside it.";
  }
  if (!schema) {
    const std::optional<GuessedSchema> guessed = co_await guessSchema(trial, context.guesses);
    if (!guessed)
      co_return std::unexpected(
          "Its pages are not all those of flat columns, and nested columns need a schema: give a healthy file with the "
          "same one as a donor.");
    schema = adopt(*guessed, rebuilt.part);
    knownRows = {guessed->rows};
    rebuilt.method =
        "The columns and their types are guesses from the pages: check them, or give a healthy file with the same "
        "schema.";
  }
  const std::vector<StrayGroup> groups = co_await groupPages(trial, found, *schema, knownRows);
  if (groups.empty())
    co_return std::unexpected(schema == context.donor ? "Its pages do not fit the donor's schema."
                                                      : "Its pages do not make a row group.");

  FooterPlan plan{.schema = schema->elements()};
  for (const StrayGroup& group : groups) plan.groups.push_back(co_await planGroup(trial, group, *schema, extent.start));
  rebuilt.part.file = fileOf(std::move(source), extent, plan, context);
  rebuilt.part.file->blameMissingRowsOn(found.gaps.empty() ? cause : Cause::PageDamaged);
  noteLeftovers(rebuilt, found, countPages(groups), cause);
  co_return rebuilt;
}

std::shared_ptr<File> rebuildWithFooter(std::shared_ptr<const Source> source, const File& misfit,
                                        const StrayPages& found, OpenContext& context) {
  const FileMetaData& meta = misfit.footer().meta;
  const FooterPlan plan{misfit.schema().elements(), reanchor(misfit, found.pages), meta.keyValueMetadata,
                        meta.createdBy, meta.columnOrders};
  return fileOf(std::move(source), {0, misfit.extent().end}, plan, context);
}

}  // namespace floorplan
