#pragma once

#include "check/table_check.h"

namespace floorplan {

/// The library's Report.
struct Report {
  struct Anatomical {
    Bytes part;
    PartState state{};

    void fields(this auto& self, auto&& f) {
      f(1, "part", self.part);
      f(2, "state", self.state);
    }
  };
  struct Rows {
    int64_t whole = 0;
    int64_t partial = 0;
    int64_t lost = 0;

    void fields(this auto& self, auto&& f) {
      f(1, "whole", self.whole);
      f(2, "partial", self.partial);
      f(3, "lost", self.lost);
    }
  };

  Bytes verdict;
  Bytes checksums;
  std::string summary;
  Findings findings;
  std::vector<Anatomical> anatomy;
  Rows rows;
  std::vector<LostCells> losses;
  int64_t pagesChecked = 0;
  std::vector<PartLeaf> distrusted;

  void fields(this auto& self, auto&& f) {
    f(1, "verdict", self.verdict);
    f(2, "checksums", self.checksums);
    f(3, "summary", self.summary);
    f(4, "findings", self.findings);
    f(5, "anatomy", self.anatomy);
    f(6, "rows", self.rows);
    f(7, "losses", self.losses);
    f(8, "pagesChecked", self.pagesChecked);
    f(9, "distrusted", self.distrusted);
  }
};

/// `findings` are those of opening.
Report makeReport(const Table& table, Findings findings, std::span<const CheckResult> results);
/// For a source that does not open at all.
Report makeReport(const Finding& failure);

}  // namespace floorplan
