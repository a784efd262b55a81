// The slow ways of numbers.h. They are ARM code, and the compiler moves those that a game's loops need into IWRAM.
#include "numbers.h"
#pragma GCC target("arm")

// The smallest floats have a high word of zero too, so they take this one, which is a NaN that nothing else makes.
#define TINY 0xFFF7FFFFull

u64 cw_NumberOf(f64 value) {
  u64 bits = cw_ReinterpretFloat64(value);
  u32 high = bits >> 32, exponent = (high >> 20 & 0x7FF) - 1023;
  if (high == 0) return bits ? TINY << 32 | bits : 0;
  if (exponent > 30 || bits << 12 << exponent) return bits;
  u32 size = (0x80000000 | high << 11 | (u32)bits >> 21) >> (31 - exponent);
  return high >> 31 ? -size : size;
}

// Quicker than the routine in libgcc, which goes through its adder.
INLINE f64 float_of_integer(s32 value) {
  u32 size = cw_IntegerAbs(value), exponent = 1023 + 30;
  if (!size) return 0;
#pragma GCC unroll 5
  for (u32 shift = 16; shift; shift /= 2) {
    if (size < 1u << (32 - shift)) size <<= shift, exponent -= shift;
  }
  // The leading bit adds one to the exponent.
  u32 high = (value & 0x80000000) + (exponent << 20) + (size >> 11);
  return cw_ReinterpretInt64((u64)high << 32 | size << 21);
}

f64 cw_FloatOf(u64 number) {
  if (number >> 32 == 0) return float_of_integer(LOW(number));
  return cw_ReinterpretInt64(number >> 32 == TINY ? (u32)number : number);
}

// A whole number that was worked out when the game was built is still a float, and is not worth a float's arithmetic.
INLINE int make_whole(u64 *number) {
  if (*number >> 32 != 0 && (u32)*number == 0) *number = cw_NumberOf(cw_ReinterpretInt64(*number));
  return *number >> 32 == 0;
}

u64 cw_slow_add(u64 a, u64 b) {
  s32 sum;
  if (make_whole(&a) && make_whole(&b) && !__builtin_add_overflow(LOW(a), LOW(b), &sum)) return (u32)sum;
  return cw_NumberOf(cw_AddFloat64(cw_FloatOf(a), cw_FloatOf(b)));
}

u64 cw_slow_sub(u64 a, u64 b) {
  s32 difference;
  if (make_whole(&a) && make_whole(&b) && !__builtin_sub_overflow(LOW(a), LOW(b), &difference)) return (u32)difference;
  return cw_NumberOf(cw_SubFloat64(cw_FloatOf(a), cw_FloatOf(b)));
}

u64 cw_slow_mul(u64 a, u64 b) { return cw_NumberOf(cw_FloatOf(a) * cw_FloatOf(b)); }

// The order of an integer and a float past all of those, such as the Infinity that a search starts with, or else 0.
INLINE s32 order_by_size(u64 a, u64 b) {
  u32 first = a >> 32, second = b >> 32, far = first | second;
  if (first && second) return 0;
  u64 size = (first ? a : b) << 1;
  if (size < (u64)(UNSIGNED_EXPONENT + 1) << 53 || size > 0x7FFull << 53) return 0;
  // A negative float is the lesser.
  return (far >> 31) == (first != 0) ? -1 : 1;
}

u64 cw_slow_min(u64 a, u64 b) {
  s32 order = order_by_size(a, b);
  return order ? (order < 0 ? a : b) : cw_NumberOf(cw_MinFloat64(cw_FloatOf(a), cw_FloatOf(b)));
}

u64 cw_slow_max(u64 a, u64 b) {
  s32 order = order_by_size(a, b);
  return order ? (order > 0 ? a : b) : cw_NumberOf(cw_MaxFloat64(cw_FloatOf(a), cw_FloatOf(b)));
}

u64 cw_slow_neg(u64 a) { return cw_NumberOf(-cw_FloatOf(a)); }
u64 cw_slow_abs(u64 a) { return cw_NumberOf(cw_AbsFloat64(cw_FloatOf(a))); }

s32 cw_slow_order(u64 a, u64 b) {
  s32 order = order_by_size(a, b);
  if (order) return order;
  if (make_whole(&a) && make_whole(&b)) return (LOW(a) > LOW(b)) - (LOW(a) < LOW(b));
  f64 first = cw_FloatOf(a), second = cw_FloatOf(b);
  return first < second ? -1 : first > second ? 1 : first == second ? 0 : 2;
}
