#include "codec/decoder.h"

#include <brotli/decode.h>
#include <zlib.h>
#include <zstd.h>

#include "codec/snappy_decoder.h"

namespace floorplan {
namespace {

/// The largest block of zstd, which unpacks no less at a time.
constexpr size_t kStep = 128 * kKiB;

class GzipDecoder final : public Decoder {
 public:
  explicit GzipDecoder(int windowBits = 16 + MAX_WBITS) { inflateInit2(&stream_, windowBits); }
  ~GzipDecoder() override { inflateEnd(&stream_); }

  void decode(Bytes& input, bool, Output& out) override {
    // Members may follow each other, and anything else after one is padding.
    if (hasFailed_ || (betweenMembers_ && !input.starts_with('\x1f'))) return;
    stream_.next_in = const_cast<Bytef*>(unsignedData(input));
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = unsignedData(out.extend(kStep));
    stream_.avail_out = kStep;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    input.remove_prefix(input.size() - stream_.avail_in);
    out.resize(out.size() - stream_.avail_out);
    betweenMembers_ = status == Z_STREAM_END;
    if (betweenMembers_) inflateReset(&stream_);
    hasFailed_ = status < 0 && status != Z_BUF_ERROR;
  }

 private:
  z_stream stream_{};
  bool betweenMembers_ = false;
};

class ZstdDecoder final : public Decoder {
 public:
  ~ZstdDecoder() override { ZSTD_freeDStream(stream_); }

  void decode(Bytes& input, bool, Output& out) override {
    if (hasFailed_ || (betweenFrames_ && input.find_first_of("\x28PQRSTUVWXYZ[\\]^_") != 0)) return;
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{out.extend(kStep), kStep, 0};
    const size_t status = ZSTD_decompressStream(stream_, &to, &from);
    input.remove_prefix(from.pos);
    out.resize(out.size() - kStep + to.pos);
    betweenFrames_ = status == 0;
    hasFailed_ = ZSTD_isError(status) != 0;
  }

 private:
  ZSTD_DStream* stream_ = ZSTD_createDStream();
  bool betweenFrames_ = false;
};

class BrotliDecoder final : public Decoder {
 public:
  ~BrotliDecoder() override { BrotliDecoderDestroyInstance(state_); }

  void decode(Bytes& input, bool, Output& out) override {
    const uint8_t* from = unsignedData(input);
    size_t unread = input.size();
    uint8_t* to = unsignedData(out.extend(kStep));
    size_t room = kStep;
    hasFailed_ =
        BrotliDecoderDecompressStream(state_, &unread, &from, &room, &to, nullptr) == BROTLI_DECODER_RESULT_ERROR;
    input.remove_prefix(input.size() - unread);
    out.resize(out.size() - room);
  }

 private:
  BrotliDecoderState* state_ = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

class CopyDecoder final : public Decoder {
 public:
  void decode(Bytes& input, bool, Output& out) override {
    out += input.substr(0, kStep);
    input.remove_prefix(std::min(input.size(), kStep));
  }
};

}  // namespace

bool canDecompressInPieces(Codec codec) {
  using enum Codec;
  return codec == Uncompressed || codec == Snappy || codec == Gzip || codec == Brotli || codec == Zstd;
}

std::unique_ptr<Decoder> makeInflater() { return std::make_unique<GzipDecoder>(-MAX_WBITS); }

std::unique_ptr<Decoder> makeDecompressor(Codec codec) {
  switch (codec) {
    case Codec::Snappy: return std::make_unique<SnappyDecoder>();
    case Codec::Gzip: return std::make_unique<GzipDecoder>();
    case Codec::Brotli: return std::make_unique<BrotliDecoder>();
    case Codec::Zstd: return std::make_unique<ZstdDecoder>();
    default: return std::make_unique<CopyDecoder>();
  }
}

}  // namespace floorplan
