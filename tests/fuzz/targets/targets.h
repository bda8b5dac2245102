#pragma once

#include <span>

#include "base/finding.h"
#include "support/encoders.h"

namespace floorplan::test {

/// `run` takes any bytes. The core may refuse them with a Failure; any other exception is a broken promise.
struct FuzzTarget {
  Bytes name;
  void (*run)(Bytes input);
  Strings (*seeds)();
};

FuzzTarget footerTarget();
FuzzTarget pageTarget();
FuzzTarget variantTarget();
FuzzTarget wkbTarget();
FuzzTarget mediaTarget();
FuzzTarget salvageTarget();
FuzzTarget filterTarget();
FuzzTarget selectTarget();
FuzzTarget viewsTarget();
FuzzTarget lzoTarget();
FuzzTarget snappyTarget();
FuzzTarget arrowSchemaTarget();
FuzzTarget sparkLogTarget();
FuzzTarget deltaLogTarget();
FuzzTarget deltaCheckpointTarget();
FuzzTarget icebergMetadataTarget();
FuzzTarget icebergManifestTarget();
FuzzTarget roaringTarget();

inline std::vector<FuzzTarget> fuzzTargets() {
  return {
      footerTarget(),          pageTarget(),     variantTarget(),         wkbTarget(),
      mediaTarget(),           salvageTarget(),  filterTarget(),          selectTarget(),
      viewsTarget(),           lzoTarget(),      snappyTarget(),          arrowSchemaTarget(),
      sparkLogTarget(),        deltaLogTarget(), deltaCheckpointTarget(), icebergMetadataTarget(),
      icebergManifestTarget(), roaringTarget(),
  };
}

inline void promise(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error("Broken promise: " + what);
}

/// Runs `work`, which may fail only for a limit, a feature or a key, and never over damage.
template <class Work>
bool survivesDamage(const std::string& what, Work work) {
  const Result<void> result = attempt(work);
  if (result) return true;
  const Cause cause = result.error().cause;
  promise(cause == Cause::TooLarge || cause == Cause::Unsupported || cause == Cause::Encrypted,
          what + " does not fail: " + result.error().message);
  return false;
}

}  // namespace floorplan::test
