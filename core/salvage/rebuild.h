#pragma once

#include "salvage/readings.h"

/// Salvage is not a second reader: it writes the footer that the pages should have had, and the usual reader uses that.
namespace floorplan {

struct Rebuilt {
  /// Without a file if no row can be had, or if the user must first choose a reading.
  Part part;
  Findings findings;
};

/// With the likeliest reading of the pages, or the one that the user chose. `fault` is why the footer cannot be used.
/// It becomes the first finding, and then also says how the file was rebuilt or why it was not.
Task<Rebuilt> rebuildFromPages(std::shared_ptr<const Source> source, Range extent, const PageScan& found,
                               const FooterRemains& remains, Finding fault, OpenContext& context);

/// With a whole footer, whose offsets do not fit.
std::shared_ptr<File> rebuildWithFooter(std::shared_ptr<const Source> source, const File& misfit, const PageScan& found,
                                        OpenContext& context);

}  // namespace floorplan
