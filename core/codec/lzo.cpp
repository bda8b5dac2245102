#include "codec/lzo.h"

#include <cstring>
#include <utility>

namespace floorplan {
namespace {

constexpr size_t kEndOfBlock = 0x11;

/// A copy of earlier output, and the number of literal bytes that follow it.
struct Match {
  size_t length;
  size_t distance;
  size_t literals;
};

class LzoDecoder {
 public:
  LzoDecoder(Bytes input, std::span<char> output) : input_(input), output_(output) {}

  std::optional<size_t> run() {
    // The number of literals that came last, up to 4, decides what a small opcode means.
    size_t literals = 0;
    if (!input_.empty() && byteAt(input_, 0) > 17) literals = copyLiterals(nextByte() - 17);
    while (isValid_) {
      const size_t opcode = nextByte();
      if (opcode < 16 && literals == 0) {
        literals = copyLiterals(3 + length(opcode, 15));
        continue;
      }
      const Match match = readMatch(opcode, literals);
      if (match.distance == 0) {
        isValid_ &= opcode == kEndOfBlock;
        break;
      }
      copyMatch(match);
      literals = copyLiterals(match.literals);
    }
    return isValid_ && input_.empty() ? std::optional(made_) : std::nullopt;
  }

 private:
  size_t nextByte() {
    if (input_.empty()) {
      isValid_ = false;
      return 1;
    }
    return byteAt(std::exchange(input_, input_.substr(1)), 0);
  }

  /// A length in the bits of `mask`. Zero there means a longer one, in the bytes that follow.
  size_t length(size_t opcode, size_t mask) {
    if ((opcode & mask) != 0) return opcode & mask;
    size_t total = mask;
    size_t byte = 0;
    while ((byte = nextByte()) == 0 && total <= output_.size()) total += 255;
    isValid_ &= byte != 0;
    return total + byte;
  }

  /// A distance of 0 ends the block.
  Match readMatch(size_t opcode, size_t literals) {
    if (opcode >= 64) return {(opcode >> 5) + 1, (nextByte() << 3) + ((opcode >> 2) & 7) + 1, opcode & 3};
    if (opcode < 16) {
      const size_t distance = (nextByte() << 2) + (opcode >> 2) + 1;
      return literals < 4 ? Match{2, distance, opcode & 3} : Match{3, distance + 2048, opcode & 3};
    }
    const size_t size = 2 + length(opcode, opcode >= 32 ? 31 : 7);
    const size_t low = nextByte();
    const size_t distance = (nextByte() << 6) + (low >> 2);
    if (opcode >= 32) return {size, distance + 1, low & 3};
    const size_t far = ((opcode & 8) << 11) + distance;
    return {size, far == 0 ? 0 : far + 16384, low & 3};
  }

  size_t copyLiterals(size_t count) {
    isValid_ &= count <= input_.size() && count <= output_.size() - made_;
    if (!isValid_) return 0;
    made_ += input_.copy(output_.data() + made_, count);
    input_.remove_prefix(count);
    return count;
  }

  void copyMatch(Match match) {
    isValid_ &= match.distance <= made_ && match.length <= output_.size() - made_;
    if (!isValid_) return;
    // A match may overlap what it writes, so it is copied byte by byte.
    for (const size_t end = made_ + match.length; made_ < end; ++made_)
      output_[made_] = output_[made_ - match.distance];
  }

  Bytes input_;
  std::span<char> output_;
  size_t made_ = 0;
  bool isValid_ = true;
};

}  // namespace

std::optional<size_t> decompressLzo(Bytes input, std::span<char> output) { return LzoDecoder(input, output).run(); }

}  // namespace floorplan
