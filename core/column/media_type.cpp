#include "column/media_type.h"

#include <algorithm>

namespace floorplan {
namespace {

using namespace std::string_view_literals;

struct Signature {
  /// The first bytes, in which a dot stands for any.
  Bytes pattern;
  MediaType type;
};

constexpr MediaType kAvif{"AVIF", "avif", "image/avif"};
constexpr MediaType kGif{"GIF", "gif", "image/gif"};
constexpr MediaType kMp3{"MP3", "mp3", "audio/mpeg"};
constexpr MediaType kMp4{"MP4", "mp4", "video/mp4"};
constexpr MediaType kTiff{"TIFF", "tif"};

/// The first that fits counts.
constexpr Signature kSignatures[] = {
    {"\x89PNG\r\n\x1a\n", {"PNG", "png", "image/png"}},
    {"\xff\xd8\xff", {"JPEG", "jpg", "image/jpeg"}},
    {"GIF87a", kGif},
    {"GIF89a", kGif},
    {"RIFF....WEBP", {"WebP", "webp", "image/webp"}},
    {"BM....\0\0\0\0.....\0\0\0"sv, {"BMP", "bmp", "image/bmp"}},
    {"....ftypavif", kAvif},
    {"....ftypavis", kAvif},
    {"....ftypheic", {"HEIC", "heic"}},
    {"....ftypmif1", {"HEIF", "heif"}},
    {"II*\0"sv, kTiff},
    {"MM\0*"sv, kTiff},
    {"RIFF....WAVE", {"WAV", "wav", "audio/wav"}},
    {"fLaC", {"FLAC", "flac", "audio/flac"}},
    {"OggS\0"sv, {"Ogg", "ogg", "audio/ogg"}},
    {"ID3\x02", kMp3},
    {"ID3\x03", kMp3},
    {"ID3\x04", kMp3},
    {"....ftypM4A ", {"M4A", "m4a", "audio/mp4"}},
    {"....ftypqt  ", {"QuickTime", "mov", "video/quicktime"}},
    {"\0\0\0.ftyp"sv, kMp4},
    {"RIFF....AVI ", {"AVI", "avi"}},
    {"%PDF-", {"PDF", "pdf", "application/pdf"}},
    {"PK\x03\x04", {"ZIP", "zip", "application/zip"}},
    {"\x1f\x8b\x08", {"gzip", "gz", "application/gzip"}},
    {"\x28\xb5\x2f\xfd", {"Zstandard", "zst", "application/zstd"}},
    {"\x93NUMPY", {"NumPy", "npy"}},
    {"\x89HDF\r\n\x1a\n", {"HDF5", "h5"}},
    {"PAR1\x15", {"Parquet", "parquet", "application/vnd.apache.parquet"}},
};

bool fits(Bytes pattern, Bytes bytes) {
  return std::ranges::equal(pattern, bytes.substr(0, pattern.size()),
                            [](char a, char b) { return a == '.' || a == b; });
}

/// The size of the MPEG layer III frame that `bytes` begins with, or 0.
size_t mp3FrameSize(Bytes bytes) {
  constexpr uint16_t kKilobits[2][16] = {{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0},
                                         {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0}};
  constexpr size_t kHertz[] = {44100, 48000, 32000};
  if (bytes.size() < 4 || byteAt(bytes, 0) != 0xFF || (byteAt(bytes, 1) & 0xE6) != 0xE2) return 0;
  // MPEG 1 is 3, MPEG 2 is 2, and MPEG 2.5 is 0.
  const int version = (byteAt(bytes, 1) >> 3) & 3;
  const int rate = (byteAt(bytes, 2) >> 2) & 3;
  if (version == 1 || rate == 3) return 0;
  const size_t kilobits = kKilobits[version == 3 ? 1 : 0][byteAt(bytes, 2) >> 4];
  const size_t padding = (byteAt(bytes, 2) >> 1) & 1;
  return kilobits == 0 ? 0 : ((version == 0 ? 288'000 : 144'000) * kilobits / kHertz[rate]) + padding;
}

/// Without a tag, an MP3 has only the few bits that start a frame, so a second frame must follow the first.
bool isBareMp3(Bytes bytes) {
  const size_t size = mp3FrameSize(bytes);
  return size > 0 && size < bytes.size() && mp3FrameSize(bytes.substr(size)) > 0;
}

}  // namespace

std::optional<MediaType> mediaTypeOf(Bytes bytes) {
  // No file is so short, and a hash or an id may start with any bytes.
  constexpr size_t kShortest = 21;
  constexpr size_t kEbmlHeader = 64;
  if (bytes.size() < kShortest) return std::nullopt;
  for (const auto& [pattern, type] : kSignatures) {
    if (fits(pattern, bytes)) return type;
  }
  if (bytes.starts_with("\x1a\x45\xdf\xa3")) {
    return bytes.substr(0, kEbmlHeader).contains("webm") ? MediaType{"WebM", "webm", "video/webm"}
                                                         : MediaType{"Matroska", "mkv", "video/matroska"};
  }
  return isBareMp3(bytes) ? std::optional(kMp3) : std::nullopt;
}

}  // namespace floorplan
