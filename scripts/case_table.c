// Prints utf8proc's lower-case mapping as runs for core/base/text.cpp. Its own tables hold every Unicode property,
// and would be an eighth of the download.
#include <stdio.h>
#include <utf8proc.h>

static int shift_of(int code) { return utf8proc_tolower(code) - code; }

int main(void) {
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
