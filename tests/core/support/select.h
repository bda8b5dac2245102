#pragma once

#include "support/session.h"

namespace floorplan::test {

/// Runs a query as the library does, and returns its result's file. Each row group is a part of its own, and groups are
/// dealt to three partitions, so that even a small table takes the paths that merge.
std::string selectAsFile(const Session& session, Bytes sql);

}  // namespace floorplan::test
