#pragma once

#include "salvage/opening.h"
#include "salvage/stray_pages.h"

/// Salvage is not a second reader: it writes the footer that the pages should have had, and the usual reader uses that.
namespace floorplan {

/// What is left of a file's own footer.
struct FooterRemains {
  std::shared_ptr<const Schema> schema;
  std::vector<int64_t> groupRows;
};

struct Rebuilt {
  Part part;
  /// How it was rebuilt, as a sentence.
  std::string method;
  Findings findings;
};

/// With the schema that is left, else the donor's or a neighbour's, else one guessed from the pages. The error says why
/// no row can be had.
Task<std::expected<Rebuilt, std::string>> rebuildFromPages(std::shared_ptr<const Source> source, Range extent,
                                                           const StrayPages& found, const FooterRemains& remains,
                                                           Cause cause, OpenContext& context);

/// With a whole footer, whose offsets do not fit.
std::shared_ptr<File> rebuildWithFooter(std::shared_ptr<const Source> source, const File& misfit,
                                        const StrayPages& found, OpenContext& context);

}  // namespace floorplan
