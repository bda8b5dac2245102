#pragma once

#include "codec/decoder.h"
#include "io/source.h"

namespace floorplan {

/// What was done to a whole file that can be undone.
enum class Wrapping : uint8_t { Gzip, Zstd, Base64, Crlf, Charset };
Names namesOf(Wrapping);

std::unique_ptr<Decoder> makeDecoder(Wrapping wrapping);

/// Gzip, zstd or base64, if that is what `head` is and Parquet is inside.
std::optional<Wrapping> containerOf(Bytes head);

/// The sign that a conversion of text leaves all over a binary file. A sample is a few pieces of one.
std::optional<Wrapping> textConversionOf(std::span<const Bytes> sample);
/// The same for the conversions that cannot be undone.
std::optional<Finding> lossyTextConversionOf(std::span<const Bytes> sample);

/// Binary data without a single LF or CR has had them taken out.
std::optional<Finding> strippedLineEndsOf(Bytes sample);

Finding describe(Wrapping wrapping);

struct UnwrapProgress {
  int64_t position = 0;
  bool hasFailed = false;

  void fields(this auto& self, auto&& f) {
    f(1, "position", self.position);
    f(2, "hasFailed", self.hasFailed);
  }
};

/// Streams a source's unwrapped contents.
class Unwrapper {
 public:
  Unwrapper(Source source, Wrapping wrapping) : source_(std::move(source)), decoder_(makeDecoder(wrapping)) {}

  /// Empty at the end. A wrapping that is cut short gives what it has.
  Task<Output> next();
  UnwrapProgress progress() const { return {position_, decoder_->hasFailed()}; }

 private:
  Source source_;
  std::unique_ptr<Decoder> decoder_;
  int64_t position_ = 0;
  int64_t made_ = 0;
};

}  // namespace floorplan
