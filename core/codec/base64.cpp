#include "codec/base64.h"

#include <mbedtls/base64.h>

namespace floorplan {

std::optional<Output> decodeBase64(Bytes text) {
  Output bytes(text.size());
  size_t size = 0;
  if (mbedtls_base64_decode(unsignedData(bytes.data()), bytes.size(), &size, unsignedData(text), text.size()) != 0)
    return std::nullopt;
  bytes.resize(size);
  return bytes;
}

std::string encodeBase64(Bytes bytes) {
  std::string text((bytes.size() / 3 * 4) + 5, '\0');
  size_t size = 0;
  mbedtls_base64_encode(unsignedData(text.data()), text.size(), &size, unsignedData(bytes), bytes.size());
  text.resize(size);
  return text;
}

}  // namespace floorplan
