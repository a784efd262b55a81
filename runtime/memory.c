// Copying and filling. Neither stores a single byte when the destination and length are even, as video memory needs.
#include "game.h"

#define COPY(type, to, from) (AT(volatile type, to, 0) = AT(type, from, 0))

// words.s comes here with what is not whole words.
void FAST(cw_copy_unaligned)(u32 to, u32 from, u32 length) {
  if (to - from < length) {
    if ((to | from | length) & 1) while (length) length -= 1, COPY(any_u8, to + length, from + length);
    else while (length) length -= 2, COPY(any_u16, to + length, from + length);
    return;
  }
  u32 end = to + length;
  if (to & 1 && length) COPY(any_u8, to, from), to++, from++;
  if (!((to ^ from) & 3) && to + 16 <= end) {
    if (to & 2) COPY(any_u16, to, from), to += 2, from += 2;
    u32 middle = (end - to) & ~3;
    cw_copyMemory(to, from, middle);
    to += middle, from += middle;
  }
  if (from & 1) {
    for (; to + 2 <= end; to += 2, from += 2) AT(volatile any_u16, to, 0) = AT(u8, from, 0) | AT(u8, from, 1) << 8;
  } else {
    for (; to + 2 <= end; to += 2, from += 2) COPY(any_u16, to, from);
  }
  if (to < end) COPY(any_u8, to, from);
}

void FAST(cw_fill_unaligned)(u32 to, u32 bytes, u32 length) {
  u32 end = to + length;
  if (to & 1 && length) AT(volatile any_u8, to++, 0) = bytes;
  if (end & 1 && to < end) AT(volatile any_u8, --end, 0) = bytes;
  if (to & 2 && to < end) AT(volatile any_u16, to, 0) = bytes, to += 2;
  if (end & 2 && to < end) AT(volatile any_u16, end -= 2, 0) = bytes;
  if (to < end) cw_fillMemory(to, bytes, end - to);
}

u64 cw_load_bytes(u32 address, u32 count) {
  u64 value = 0;
  while (count--) value = value << 8 | AT(volatile any_u8, address, count);
  return value;
}

void cw_store_bytes(u32 address, u32 count, u64 value) {
  for (; count--; value >>= 8) AT(volatile any_u8, address++, 0) = value;
}

// GCC may call these of its own accord.
void *memcpy(void *to, const void *from, __SIZE_TYPE__ length) {
  return cw_copyMemory((u32)to, (u32)from, length), to;
}
void *memmove(void *to, const void *from, __SIZE_TYPE__ length) __attribute__((alias("memcpy")));
void *memset(void *to, int value, __SIZE_TYPE__ length) { return cw_fillMemory((u32)to, value, length), to; }
