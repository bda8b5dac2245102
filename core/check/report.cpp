#include "check/report.h"

#include <algorithm>
#include <map>

#include "base/compact_sort.h"
#include "check/summary.h"

namespace floorplan {
namespace {

/// Past a few of one kind, the last that is kept stands for the rest.
Findings grouped(const Findings& findings) {
  constexpr int kShownErrors = 20;
  constexpr int kShownWarnings = 5;
  struct Tally {
    int64_t count = 0;
    size_t last = 0;
  };
  std::map<std::pair<Cause, Severity>, Tally> tallies;
  Findings kept;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    for (const Finding& finding : findings) {
      if (finding.severity != severity) continue;
      Tally& tally = tallies[{finding.cause, severity}];
      if (++tally.count > (severity == Severity::Error ? kShownErrors : kShownWarnings)) {
        kept[tally.last].count = kept[tally.last].count.value_or(1) + 1;
        continue;
      }
      tally.last = kept.size();
      kept.push_back(finding);
    }
  }
  for (Finding& finding : kept) {
    if (finding.count)
      finding.message +=
          message(" There ", *finding.count == 2 ? "is " : "are ", *finding.count - 1, " more of this kind.");
  }
  return kept;
}

std::vector<LostCells> merged(std::vector<LostCells> losses) {
  compactSort(losses, [](const LostCells& loss) { return std::pair(loss.column, loss.rows.start); });
  std::vector<LostCells> kept;
  for (LostCells loss : losses) {
    LostCells* last = !kept.empty() && kept.back().column == loss.column ? &kept.back() : nullptr;
    if (last && last->cause == loss.cause && loss.rows.start <= last->rows.end) {
      last->rows.end = std::max(last->rows.end, loss.rows.end);
      continue;
    }
    if (last) loss.rows.start = std::max(loss.rows.start, last->rows.end);
    if (!loss.rows.empty()) kept.push_back(loss);
  }
  return kept;
}

Report::Rows countRows(const Table& table, std::span<const LostCells> losses) {
  std::map<int64_t, int> changes{{table.rowCount(), 0}};
  for (const LostCells& loss : losses) {
    ++changes[loss.rows.start];
    --changes[loss.rows.end];
  }
  Report::Rows rows;
  int64_t from = 0;
  for (int lostColumns = 0; const auto [row, change] : changes) {
    (lostColumns == 0                    ? rows.whole
     : lostColumns < table.columnCount() ? rows.partial
                                         : rows.lost) += row - std::exchange(from, row);
    lostColumns += change;
  }
  return rows;
}

std::vector<Report::Anatomical> listAnatomy(const Anatomy& anatomy) {
  return {{"first-magic", anatomy.firstMagic},
          {"pages", anatomy.pages},
          {"footer", anatomy.footer},
          {"footer-length", anatomy.footerLength},
          {"last-magic", anatomy.lastMagic}};
}

Anatomy anatomyOfFailure(Cause cause) {
  using enum PartState;
  switch (cause) {
    case Cause::Empty:
    case Cause::NotParquet: return {cause == Cause::Empty ? Unknown : Missing, Missing, Missing, Missing, Missing};
    case Cause::Truncated: return {Ok, Damaged, Missing, Missing, Missing};
    case Cause::FooterDamaged: return {Ok, Unknown, Damaged, Unknown, Ok};
    default: return {Unknown, Unknown, Unknown, Unknown, Unknown};
  }
}

std::vector<Report::Anatomical> worstAnatomy(const Table& table, std::span<const LostCells> losses) {
  const bool hasBadPage =
      std::ranges::any_of(losses, [](const LostCells& loss) { return Finding(loss.cause, "").isDamage(); });
  std::vector<Report::Anatomical> worst = listAnatomy({.pages = hasBadPage       ? PartState::Damaged
                                                                : losses.empty() ? PartState::Ok
                                                                                 : PartState::Unknown});
  for (const Part& part : table.parts()) {
    const Anatomy anatomy = part.unreadable ? anatomyOfFailure(*part.unreadable) : part.anatomy;
    for (size_t i = 0; const Report::Anatomical& own : listAnatomy(anatomy)) {
      worst[i].state = std::max(worst[i].state, own.state);
      ++i;
    }
  }
  return worst;
}

/// The usual advice for most causes is to repair the file, which takes a row to save.
void withdrawRepairAdvice(Findings& findings) {
  for (Finding& finding : findings) {
    const bool advisesRepair =
        finding.advice && (finding.advice->contains("repair") || finding.advice->contains("Repair"));
    if (advisesRepair) finding.advising("Get another copy, or run its writer again: no row of this one can be saved.");
  }
}

/// Nothing in the pages says how many columns a row group has, until a second one starts.
bool mayLackColumns(const Table& table) {
  const Part& part = table.parts()[0];
  return !part.alternatives.empty() && part.file->rowGroupCount() == 1 && part.anatomy.footer == PartState::Missing;
}

}  // namespace

Report makeReport(const Table& table, Findings findings, std::span<const CheckResult> results) {
  Report report;
  int64_t checksummed = 0;
  std::set<PartLeaf> distrusted;
  for (const CheckResult& result : results) {
    std::ranges::copy(result.findings, std::back_inserter(findings));
    std::ranges::copy(result.losses, std::back_inserter(report.losses));
    distrusted.insert(result.distrusted.begin(), result.distrusted.end());
    report.pagesChecked += result.pages;
    checksummed += result.checksummedPages;
  }
  report.distrusted.assign(distrusted.begin(), distrusted.end());
  report.findings = grouped(findings);
  report.losses = merged(std::move(report.losses));
  report.rows = countRows(table, report.losses);
  report.anatomy = worstAnatomy(table, report.losses);
  report.checksums = checksummed == 0 ? "none" : checksummed == report.pagesChecked ? "all" : "some";
  const bool hasError = std::ranges::contains(report.findings, Severity::Error, &Finding::severity);
  const bool nothingIsLeft = report.rows.lost > 0 && report.rows.lost == table.rowCount();
  report.verdict = nothingIsLeft ? "unreadable" : hasError ? "damaged" : "ok";
  if (nothingIsLeft) withdrawRepairAdvice(report.findings);
  report.summary = summarize(report);
  if (!table.log() && !table.parts()[0].alternatives.empty())
    report.summary += mayLackColumns(table) ? " The columns are a guess, and later ones may be missing."
                                            : " The columns are a guess.";
  return report;
}

Report makeReport(const Finding& failure) {
  Report report{.verdict = "unreadable",
                .checksums = "none",
                .findings = {failure},
                .anatomy = listAnatomy(anatomyOfFailure(failure.cause))};
  withdrawRepairAdvice(report.findings);
  report.summary = summarize(report);
  return report;
}

}  // namespace floorplan
