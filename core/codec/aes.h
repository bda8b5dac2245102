#pragma once

#include <optional>

#include "base/buffer.h"

/// The ciphers of Parquet's modular encryption. A sealed buffer is a nonce, the ciphertext and, for GCM, a tag.
namespace floorplan::aes {

constexpr size_t kNonceSize = 12;
constexpr size_t kTagSize = 16;

/// Nothing if the key, the AAD or the bytes are wrong: GCM cannot tell which.
std::optional<Output> openGcm(Bytes key, Bytes sealed, Bytes aad);
std::optional<Output> openCtr(Bytes key, Bytes sealed);
/// Whether `signature`, a nonce and a tag, is what encrypting `plaintext` gives.
bool verifySignature(Bytes key, Bytes plaintext, Bytes signature, Bytes aad);

}  // namespace floorplan::aes
