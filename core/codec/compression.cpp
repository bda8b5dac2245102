#include "codec/compression.h"

#include <brotli/decode.h>
#include <libdeflate.h>
#include <lz4.h>
#include <lz4frame.h>
#include <snappy.h>
#include <zstd.h>

#include <bit>

#include "base/finding.h"
#include "base/limits.h"
#include "codec/lzo.h"

namespace floorplan {
namespace {

using Target = std::span<char>;

template <auto Free>
struct Deleter {
  void operator()(auto* pointer) const { Free(pointer); }
};
template <class T, auto Free>
using Owned = std::unique_ptr<T, Deleter<Free>>;

bool copy(Bytes input, Target output) {
  if (input.size() != output.size()) return false;
  std::ranges::copy(input, output.begin());
  return true;
}

[[gnu::noinline]] bool unsnappy(Bytes input, Target output) {
  size_t size = 0;
  return snappy::GetUncompressedLength(input.data(), input.size(), &size) && size == output.size() &&
         snappy::RawUncompress(input.data(), input.size(), output.data());
}

[[gnu::noinline]] bool unzstd(Bytes input, Target output) {
  static thread_local const Owned<ZSTD_DCtx, ZSTD_freeDCtx> context(ZSTD_createDCtx());
  return ZSTD_decompressDCtx(context.get(), output.data(), output.size(), input.data(), input.size()) == output.size();
}

/// A page may hold several gzip members. Some writers use zlib's framing instead.
[[gnu::noinline]] bool gunzip(Bytes input, Target output) {
  static thread_local const Owned<libdeflate_decompressor, libdeflate_free_decompressor> context(
      libdeflate_alloc_decompressor());
  const auto inflate = input.starts_with("\x1f\x8b") ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex;
  while (!output.empty()) {
    size_t used = 0;
    size_t made = 0;
    if (inflate(context.get(), input.data(), input.size(), output.data(), output.size(), &used, &made) !=
        LIBDEFLATE_SUCCESS) {
      return false;
    }
    input.remove_prefix(used);
    output = output.subspan(made);
  }
  return true;
}

[[gnu::noinline]] bool unbrotli(Bytes input, Target output) {
  size_t size = output.size();
  return BrotliDecoderDecompress(input.size(), unsignedData(input), &size, unsignedData(output.data())) ==
             BROTLI_DECODER_RESULT_SUCCESS &&
         size == output.size();
}

[[gnu::noinline]] std::optional<size_t> lz4Block(Bytes input, Target output) {
  const int made =
      LZ4_decompress_safe(input.data(), output.data(), static_cast<int>(input.size()), static_cast<int>(output.size()));
  return made < 0 ? std::nullopt : std::optional<size_t>(made);
}

bool unlz4Raw(Bytes input, Target output) { return lz4Block(input, output) == output.size(); }

/// Hadoop's framing: a big-endian unpacked size, then as many (packed size, block) pairs as fill it; and again.
bool unframeHadoop(Bytes input, Target output, std::optional<size_t> (*unpackBlock)(Bytes, Target)) {
  const auto takeSize = [&]() -> size_t {
    if (input.size() < 4) return SIZE_MAX;
    const uint32_t size = std::byteswap(load<uint32_t>(input));
    input.remove_prefix(4);
    return size;
  };
  while (!input.empty()) {
    size_t owed = takeSize();
    if (owed > output.size()) return false;
    while (owed > 0) {
      const size_t packed = takeSize();
      const size_t made =
          packed <= input.size() ? unpackBlock(input.substr(0, packed), output.first(owed)).value_or(0) : 0;
      if (made == 0) return false;
      input.remove_prefix(packed);
      output = output.subspan(made);
      owed -= made;
    }
  }
  return output.empty();
}

bool unlz4Frames(Bytes input, Target output) {
  LZ4F_dctx* created = nullptr;
  LZ4F_createDecompressionContext(&created, LZ4F_VERSION);
  const Owned<LZ4F_dctx, LZ4F_freeDecompressionContext> context(created);
  while (!input.empty()) {
    size_t used = input.size();
    size_t made = output.size();
    const size_t status = LZ4F_decompress(created, output.data(), &made, input.data(), &used, nullptr);
    if (LZ4F_isError(status) || used + made == 0) return false;
    input.remove_prefix(used);
    output = output.subspan(made);
  }
  return output.empty();
}

/// The LZ4 codec was never specified exactly, and writers have used all three forms.
[[gnu::noinline]] bool unlz4(Bytes input, Target output) {
  if (input.starts_with("\x04\x22\x4d\x18") && unlz4Frames(input, output)) return true;
  return unframeHadoop(input, output, lz4Block) || unlz4Raw(input, output);
}

/// fastparquet has Python's framing instead of Hadoop's: a marker, the unpacked size, and one block.
bool unlzo(Bytes input, Target output) {
  const bool isPythons = input.size() > 5 && (byteAt(input, 0) & 0xFE) == 0xF0;
  return isPythons ? decompressLzo(input.substr(5), output) == output.size()
                   : unframeHadoop(input, output, decompressLzo);
}

bool unpack(Codec codec, Bytes input, Target output) {
  switch (codec) {
    case Codec::Uncompressed: return copy(input, output);
    case Codec::Snappy: return unsnappy(input, output);
    case Codec::Gzip: return gunzip(input, output);
    case Codec::Lzo: return unlzo(input, output);
    case Codec::Brotli: return unbrotli(input, output);
    case Codec::Lz4: return unlz4(input, output);
    case Codec::Zstd: return unzstd(input, output);
    case Codec::Lz4Raw: return unlz4Raw(input, output);
    default: fail(Cause::Unsupported, "it is compressed with codec ", codec, ", which Floorplan does not read");
  }
}

/// Upper bounds from each format's longest copy for its shortest token.
int64_t greatestRatio(Codec codec) {
  switch (codec) {
    case Codec::Uncompressed: return 1;
    case Codec::Snappy: return 22;
    case Codec::Lzo:
    case Codec::Lz4:
    case Codec::Lz4Raw: return 256;
    case Codec::Gzip: return 1032;
    case Codec::Zstd: return 32 * kKiB;
    default: return 16 * kMiB;
  }
}

/// These two count what a stream gives, up to just past `most`, and keep none of it.
int64_t measureBrotli(Bytes input, int64_t most) {
  const Owned<BrotliDecoderState, BrotliDecoderDestroyInstance> state(
      BrotliDecoderCreateInstance(nullptr, nullptr, nullptr));
  const uint8_t* next = unsignedData(input);
  size_t left = input.size();
  int64_t total = 0;
  for (size_t made = 1; made > 0 && total <= most; total += static_cast<int64_t>(made)) {
    made = 0;
    BrotliDecoderDecompressStream(state.get(), &left, &next, &made, nullptr, nullptr);
    BrotliDecoderTakeOutput(state.get(), &made);
  }
  return total;
}

int64_t measureZstd(Bytes input, int64_t most) {
  const Owned<ZSTD_DCtx, ZSTD_freeDCtx> context(ZSTD_createDCtx());
  Output scratch(ZSTD_DStreamOutSize());
  ZSTD_inBuffer in{input.data(), input.size(), 0};
  int64_t total = 0;
  for (bool mayHaveMore = true; mayHaveMore && total <= most;) {
    ZSTD_outBuffer out{scratch.data(), scratch.size(), 0};
    const size_t status = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
      fail(Cause::TooLarge, "it is compressed with a window over ZSTD's usual limit of 128 MiB");
    if (ZSTD_isError(status)) break;
    total += static_cast<int64_t>(out.pos);
    mayHaveMore = in.pos < in.size || out.pos == out.size;
  }
  return total;
}

/// Brotli and ZSTD allow such ratios that a small page could claim any size, so a far-fetched claim must be borne out.
bool bearsOut(Codec codec, Bytes input, int64_t size) {
  const bool isFarFetched = size > 16 * kMiB && size / 256 > static_cast<int64_t>(input.size());
  // Nothing is allocated for a page over the limit.
  if (!isFarFetched || size > limits::kPageBytes) return true;
  if (codec == Codec::Brotli) return measureBrotli(input, size) == size;
  return codec != Codec::Zstd || measureZstd(input, size) == size;
}

[[noreturn]] void failToUnpack(Codec codec, Bytes input, int64_t size) {
  fail(Cause::PageDamaged, "expected ", codec, " data that unpacks to ", Counted{size, "byte"}, ", found ",
       Counted{static_cast<int64_t>(input.size()), "byte"}, " that do not");
}

}  // namespace

Names namesOf(Codec) {
  static constexpr std::string_view kNames[] = {"UNCOMPRESSED", "SNAPPY", "GZIP", "LZO",
                                                "BROTLI",       "LZ4",    "ZSTD", "LZ4_RAW"};
  return kNames;
}

void checkUnpackedSize(Codec codec, Bytes input, int64_t size) {
  if (size > static_cast<int64_t>(input.size()) * greatestRatio(codec) || !bearsOut(codec, input, size))
    failToUnpack(codec, input, size);
}

std::optional<int64_t> ownUnpackedSize(Codec codec, Bytes input) {
  size_t size = 0;
  if (codec == Codec::Snappy && snappy::GetUncompressedLength(input.data(), input.size(), &size)) return size;
  if (codec == Codec::Gzip && input.size() >= 4) return load<uint32_t>(input.substr(input.size() - 4));
  if (codec == Codec::Brotli) return measureBrotli(input, limits::kPageBytes);
  if (codec == Codec::Zstd) return measureZstd(input, limits::kPageBytes);
  return std::nullopt;
}

void decompress(Codec codec, Bytes input, Target output) {
  // Writers leave an empty section out altogether, though no codec's stream is empty.
  if (input.empty() && output.empty()) return;
  if (!unpack(codec, input, output)) failToUnpack(codec, input, static_cast<int64_t>(output.size()));
}

void appendSnappy(Output& out, Bytes input) {
  char* to = out.extend(snappy::MaxCompressedLength(input.size()));
  size_t size = 0;
  snappy::RawCompress(input.data(), input.size(), to, &size);
  out.endAt(to + size);
}

[[gnu::noinline]] uint32_t crc32Of(Bytes bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

}  // namespace floorplan
