#include "check/table_check.h"

#include <algorithm>

#include "base/compact_sort.h"
#include "check/coverage.h"
#include "check/footer_conformance.h"
#include "check/log_check.h"
#include "salvage/fit.h"
#include "scan/scanner.h"
#include "scan/units.h"
#include "vector/cell_text.h"

namespace floorplan {
namespace {

Task<> checkLeaf(const Table& table, const Group& group, int leaf, int column, CheckResult& result) {
  co_await checkChunk(table, group, leaf, column, result);
}

Task<> checkFile(const Table& table, const Group& group, CheckResult& result) {
  const Part& part = table.partOf(group);
  Findings findings = co_await checkCoverage(*part.file);
  std::ranges::move(co_await checkFooterConformance(*part.file), std::back_inserter(findings));
  findings.append_range(part.findings);
  // Opening a folder reads only footers.
  if (table.isFolder() && part.anatomy.firstMagic == PartState::Ok) {
    if (const std::optional<Finding> fault = co_await firstMagicFault(*part.file)) findings.push_back(*fault);
  }
  for (Finding& finding : findings) {
    finding.file = table.placeOf(group).file;
    result.findings.push_back(std::move(finding));
  }
}

/// A Variant's bytes have a structure of their own, which only reading them as cells tests.
Task<> checkVariants(const Table& table, const Group& group, int column, CheckResult& result) {
  for (const Range rows : planBatches(table, {&column, 1}, group.rows, 6 * kMiB)) {
    const TableField field = TableField::of(table, column);
    const auto batches = co_await attempt(gather(table, {&field, 1}, RowSet::of(rows), {}));
    if (!batches || !batches->front().vectors[0]->lost.empty()) continue;
    CellText cells(field.type(table), *batches->front().vectors[0], {.salvage = true});
    for (int64_t row = rows.start; row < rows.end; ++row) {
      const Finding* loss = cells.at(static_cast<size_t>(row - rows.start)).loss;
      if (!loss) continue;
      if (!result.losses.empty() && result.losses.back().column == column && result.losses.back().rows.end == row) {
        ++result.losses.back().rows.end;
        continue;
      }
      result.losses.push_back({column, {row, row + 1}, loss->cause});
      result.findings.push_back(*loss);
      result.findings.back().rows = Range{row, row + 1};
    }
  }
}

}  // namespace

std::vector<CheckUnit> planCheckUnits(const Table& table) {
  // A chunk is checked whole, so a large row group is shared out by its columns.
  constexpr int64_t kTarget = 12 * kMiB;
  const int64_t columns = table.columnCount();
  std::vector<CheckUnit> units;
  int64_t filled = kTarget;
  for (const Group& group : table.groups()) {
    const Part& owner = table.parts()[group.part];
    const File* file = owner.file.get();
    const int64_t bytes =
        file ? (file->extent().size() / file->rowGroupCount()) + (int64_t{file->schema().leafCount()} * 2 * kKiB)
             : owner.source->size() + (columns * 2 * kKiB);
    const int64_t parts = std::clamp<int64_t>(bytes / kTarget, 1, std::max<int64_t>(columns, 1));
    if (parts == 1 && filled + bytes <= kTarget) {
      units.back().rows.end = group.rows.end;
      filled += bytes;
      continue;
    }
    for (int64_t part = 0; part < parts; ++part)
      units.push_back({group.rows, {columns * part / parts, columns * (part + 1) / parts}});
    filled = bytes;
  }
  return units;
}

Task<CheckResult> checkUnit(const Table& table, CheckUnit unit) {
  CheckResult result;
  Waves waves;
  const Range columns = unit.columns.within({0, table.columnCount()});
  for (const Group& group : table.groupsOf(unit.rows)) {
    const Part& part = table.parts()[group.part];
    if (part.loss) {
      reportLostFile(part, columns, result);
      continue;
    }
    const bool startsFile = group.rows.start == part.rows.start;
    if (startsFile && columns.start == 0) waves.add(checkFile(table, group, result), 0);
    if (startsFile && table.log()) waves.add(checkLoggedStatistics(table, group.part, columns, result), 0);
    for (auto column = static_cast<int>(columns.start); column < columns.end; ++column) {
      const Column* stored = table.storedColumn(group, column);
      if (!stored) continue;
      const int64_t weight =
          std::min(table.sizeOf(group, column).stored / std::max<int64_t>(std::ssize(stored->leaves), 1), 8 * kMiB);
      for (int leaf = 0; std::cmp_less(leaf, stored->leaves.size()); ++leaf)
        waves.add(checkLeaf(table, group, stored->firstLeaf + leaf, column, result), 2 * weight);
      if (holdsVariant(stored->root)) waves.add(checkVariants(table, group, column, result), 8 * kMiB);
    }
  }
  co_await waves.run();
  // Chunks finish in the order in which their bytes arrive.
  compactSort(result.findings,
              [](const Finding& one) { return std::tie(one.file, one.rowGroup, one.leaf, one.start, one.message); });
  co_return result;
}

}  // namespace floorplan
