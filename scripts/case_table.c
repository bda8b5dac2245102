// Prints utf8proc's mapping to `lower` or `upper` case as runs for core/base/text.cpp. Its own tables hold every
// Unicode property, and would be an eighth of the download.
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static int to_upper;

static int shift_of(int code) { return (to_upper ? utf8proc_toupper(code) : utf8proc_tolower(code)) - code; }

int main(int argc, char** argv) {
  to_upper = argc > 1 && strcmp(argv[1], "upper") == 0;
  for (int first = 0x80; first <= 0x10FFFF; ++first) {
    const int shift = shift_of(first);
    if (shift == 0) continue;
    // Capitals come in blocks, or in turn with their small letters.
    const int step = shift_of(first + 1) == 0 ? 2 : 1;
    int last = first;
    while (shift_of(last + step) == shift && (step == 1 || shift_of(last + 1) == 0)) last += step;
    printf("{%d, %d, %d, %d},\n", first, last, step, shift);
    first = last;
  }
  return 0;
}
