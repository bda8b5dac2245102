#pragma once

#include <span>

#include "base/buffer.h"

/// The RLE and bit-packing hybrid, which holds levels, dictionary indices and booleans.
namespace floorplan {

/// Decodes `count` values of `width` bits into `out`. Returns whether the runs held just that many, apart from the
/// padding of a last group. `what` names the values in messages.
bool decodeHybrid(Bytes encoded, int width, size_t count, Buffer<uint8_t>& out, std::string_view what);
bool decodeHybrid(Bytes encoded, int width, size_t count, Buffer<uint32_t>& out, std::string_view what);

/// Whether `encoded` is one run of `count` times `level`: the levels of a page without nulls.
bool isSingleRun(Bytes encoded, size_t count, uint8_t level);

void appendHybrid(Output& out, std::span<const uint8_t> values, int width);
void appendHybrid(Output& out, std::span<const uint32_t> values, int width);

}  // namespace floorplan
