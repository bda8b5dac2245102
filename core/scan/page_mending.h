#pragma once

#include "column/page.h"

/// Two faults leave a page's values whole: a flipped bit that its checksum places, and a wrong size in its header.
namespace floorplan {

struct MendedPage {
  PageFrame frame;
  Output bytes;
  /// What was wrong, and at which bytes.
  Finding fault;
};

/// Unpacks a page that `unpackPage` refused, if it has one of those faults. The result is not yet to be believed.
std::optional<MendedPage> mendPage(const PageFrame& frame, Bytes body, Codec codec);

/// Whether it then decodes exactly, and fits its own statistics and its chunk's. `dictionary` is the chunk's, or null.
bool isBorneOut(const MendedPage& page, const Chunk& chunk, std::shared_ptr<const Values> dictionary);

}  // namespace floorplan
