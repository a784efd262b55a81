// A `number` that is most often whole: an integer in the low word if the high word is zero, and else a float's bits.
// Each operation is quick on two integers, and exact on anything. tools/compiler/passes/numbers chooses where it is used.
#pragma once
#include "operators.h"

PURE u64 cw_NumberOf(f64 value);
PURE f64 cw_FloatOf(u64 number);

#define SLOW __attribute__((const, cold))
SLOW u64 cw_slow_add(u64, u64), cw_slow_sub(u64, u64), cw_slow_mul(u64, u64);
SLOW u64 cw_slow_min(u64, u64), cw_slow_max(u64, u64), cw_slow_neg(u64), cw_slow_abs(u64);
// -1, 0 or 1, or 2 if either is NaN.
SLOW s32 cw_slow_order(u64, u64);

#define IS_WHOLE(bits) __builtin_expect((u32)((bits) >> 32) == 0, 1)
#define LOW(number) ((s32)(u32)(number))

#define NUMBER_OPERATION(Name, name, fits)                 \
  INLINE u64 cw_Number##Name(u64 a, u64 b) {               \
    s32 result;                                            \
    if (IS_WHOLE(a | b) && __builtin_expect(fits, 1)) return (u32)result; \
    return cw_slow_##name(a, b);                           \
  }
NUMBER_OPERATION(Add, add, !__builtin_add_overflow(LOW(a), LOW(b), &result))
NUMBER_OPERATION(Sub, sub, !__builtin_sub_overflow(LOW(a), LOW(b), &result))
// Zero times a negative number is -0, which only a float can hold.
NUMBER_OPERATION(Mul, mul, !__builtin_mul_overflow(LOW(a), LOW(b), &result) && (result || (LOW(a) | LOW(b)) >= 0))
NUMBER_OPERATION(MulSignless, mul, !__builtin_mul_overflow(LOW(a), LOW(b), &result))
NUMBER_OPERATION(Min, min, (result = LOW(a) < LOW(b) ? LOW(a) : LOW(b), 1))
NUMBER_OPERATION(Max, max, (result = LOW(a) > LOW(b) ? LOW(a) : LOW(b), 1))

INLINE u64 cw_NumberNeg(u64 a) { return IS_WHOLE(a) && (u32)a << 1 ? -(u32)a : cw_slow_neg(a); }
INLINE u64 cw_NumberHalf(u64 a) {
  return IS_WHOLE(a) && __builtin_expect(!(a & 1), 1) ? (u32)(LOW(a) >> 1) : cw_slow_mul(a, cw_ReinterpretFloat64(0.5));
}
INLINE u32 cw_IntegerAbs(s32 a) {
  u32 sign = a >> 31, size = (a ^ sign) - sign;
  __asm__("" : "+r"(size)); // or GCC would branch on the sign
  return size;
}
INLINE u64 cw_NumberAbs(u64 a) {
  u32 size = cw_IntegerAbs(LOW(a));
  return IS_WHOLE(a) && __builtin_expect((s32)size >= 0, 1) ? size : cw_slow_abs(a);
}

// Both ways end in one comparison, on whose flags GCC then branches. `unordered` stands in for a NaN's order.
#define NUMBER_COMPARISON(Name, operator, unordered) \
  INLINE u32 cw_Number##Name(u64 a, u64 b) {         \
    s32 left = LOW(a), right = LOW(b);               \
    if (!IS_WHOLE(a | b)) {                          \
      left = cw_slow_order(a, b), right = 0;         \
      if (left == 2) left = unordered;               \
    }                                                \
    return left operator right;                      \
  }
NUMBER_COMPARISON(Eq, ==, 2)
NUMBER_COMPARISON(Ne, !=, 2)
NUMBER_COMPARISON(Lt, <, 2)
NUMBER_COMPARISON(Le, <=, 2)
NUMBER_COMPARISON(Gt, >, -1)
NUMBER_COMPARISON(Ge, >=, -1)

#define cw_IntegerIsTrue(a) ((a) != 0)
INLINE u32 cw_NumberIsTrue(u64 a) { return cw_IntegerIsTrue(IS_WHOLE(a) ? LOW(a) : cw_slow_order(a, 0) & 1); }

// For the operations whose slow way the compiler writes itself.
#define cw_NumberIsWhole(a) IS_WHOLE(a)
#define cw_NumberIsFloat(a) ((u32)((a) >> 32))
#define cw_NumberCanDivide(a, b) __builtin_expect(((a) | (b)) >> 31 == 0 && (u32)(b), 1)
#define cw_NumberCanDivideAny(a, b) (IS_WHOLE((a) | (b)) && __builtin_expect(LOW(b) > 0, 1))
#define cw_NumberQuotient(a, b) ((u64)cw_IntegerQuotient(LOW(a), LOW(b)))
#define cw_NumberFloorQuotient(a, b) ((u64)cw_IntegerFloorQuotient(LOW(a), LOW(b)))
#define cw_NumberRemainder(a, b) ((u64)((u32)(a) % (u32)(b)))
#define cw_NumberSignedRemainder(a, b) ((u64)cw_IntegerRemainder(LOW(a), LOW(b)))

// The steps towards such a division. Where one will not do it gives what is no integer, and the division's test fails.
#define UNLESS(amiss, result) (__builtin_expect(amiss, 0) ? ~0ull : (u32)(result))
#define WHOLE_OPERATION(Name, name)                                                   \
  INLINE u64 cw_NumberWhole##Name(u64 a, u64 b) {                                     \
    s32 result;                                                                       \
    return UNLESS((a | b) >> 32 || __builtin_##name##_overflow(LOW(a), LOW(b), &result), result); \
  }
WHOLE_OPERATION(Add, add)
WHOLE_OPERATION(Sub, sub)
WHOLE_OPERATION(Mul, mul)
INLINE u32 cw_IntegerRoot(u32 square) {
  u32 root = 0;
  for (u32 bit = square >> 16 ? 1 << 30 : 1 << 14; bit; bit >>= 2) {
    u32 trial = root + bit;
    root >>= 1;
    if (square >= trial) square -= trial, root += bit;
  }
  return root;
}
#define cw_IntegerIsNotPositive(a) ((s32)(a) <= 0)
#define cw_IntegerIsMultiple(a, b) ((s32)(b) <= 0 || (s32)(a) % (s32)(b) == 0)
#define cw_NumberIfPositive(a) UNLESS((a) >> 32 || cw_IntegerIsNotPositive(a), a)
#define cw_NumberIfNotZero(a) UNLESS((a) >> 32 || !(a), a)
#define cw_NumberRoot(a) UNLESS((a) >> 32, cw_IntegerRoot(a))
#define cw_NumberIfUneven(a, b) UNLESS(((a) | (b)) >> 32 || cw_IntegerIsMultiple(a, b), a)

// Sums that are worked out in 64 bits. A u32 that no i32 holds is a float with this exponent.
#define UNSIGNED_EXPONENT (1023 + 31)
#define cw_NumberAreWhole(a, b, c, d) IS_WHOLE((a) | (b) | (c) | (d))
#define cw_NumberUnless(amiss) __builtin_expect(!(amiss), 1)
INLINE u64 cw_NumberOfUnsigned(u32 a) {
  return (s32)a >= 0 ? a : (u64)(((UNSIGNED_EXPONENT - 1) << 20) + (a >> 11)) << 32 | a << 21;
}
#define cw_WideOfUnsigned(a) ((u64)(u32)(a))
INLINE u32 cw_WideIsNone(u64 a) { return a >> 32 && (a >> 52 != UNSIGNED_EXPONENT || (u32)a << 11); }
INLINE u64 cw_WideOfNumber(u64 a) { return a >> 32 ? (s64)((u32)(a >> 21) | 0x80000000) : LOW(a); }
// To the 53 bits of a float, with ties to even.
INLINE u64 cw_WideRounded(s64 a) {
  u32 lost = (u32)((a ^ a >> 63) >> 53);
  lost |= lost >> 1, lost |= lost >> 2, lost |= lost >> 4, lost |= lost >> 8;
  return (a + (lost >> 1) + (lost & 1 & !!((u32)a & (lost + 1)))) & ~(u64)lost;
}
#define cw_WideCannotDivide(a, b, least) ((s64)(a) < (least) || (s64)(b) <= 0)
INLINE u32 cw_WideRemainder(u64 a, u64 b) {
  if (b >> 32 || (__builtin_constant_p(b) && !(b & (b - 1)))) return a & (b - 1);
  return a >> 32 ? cw_divide64(a, b, 0, 1) : (u32)a % (u32)b;
}

// The same operations on integers, each with tests of whether its result is no integer. GCC makes one of the two.
#define INTEGER_OPERATION(Name, name)                    \
  INLINE u32 cw_Integer##Name(s32 a, s32 b) {            \
    s32 result;                                          \
    __builtin_##name##_overflow(a, b, &result);          \
    return result;                                       \
  }                                                      \
  INLINE u32 cw_Integer##Name##Overflows(s32 a, s32 b) { \
    s32 result;                                          \
    return __builtin_##name##_overflow(a, b, &result);   \
  }
INTEGER_OPERATION(Add, add)
INTEGER_OPERATION(Sub, sub)
INTEGER_OPERATION(Product, mul)
// With a constant factor, a test of the other's size lets the product be shifts. It may refuse one that would just fit.
#define IS_FACTOR(a) (__builtin_constant_p(a) && (a) > 0)
INLINE u32 is_too_large(u32 a, u32 factor) {
  u32 most = 1u << __builtin_clz(2 * factor - 1);
  return factor > 1 && a + most >= 2 * most;
}
INLINE u32 cw_IntegerMul(s32 a, s32 b) { return IS_FACTOR(a) || IS_FACTOR(b) ? (u32)a * b : cw_IntegerProduct(a, b); }
INLINE u32 cw_IntegerMulOverflows(s32 a, s32 b) {
  return IS_FACTOR(b) ? is_too_large(a, b) : IS_FACTOR(a) ? is_too_large(b, a) : cw_IntegerProductOverflows(a, b);
}
INLINE u32 cw_IntegerMulLosesSign(s32 product, s32 a, s32 b) {
  return !IS_FACTOR(a) && !IS_FACTOR(b) && __builtin_expect(product == 0, 0) && (a | b) < 0;
}
#define cw_IntegerNeg(a) (-(a))
#define cw_IntegerNegOverflows(a) ((a) == 0x80000000)
#define cw_IntegerNegLosesSign(negated, a) ((a) == 0)
#define cw_IntegerCannotDivide(a, b) ((s32)(a) < 0 || (s32)(b) <= 0)
#define cw_IntegerCannotDivideAny(a, b) ((s32)(b) <= 0)
#define cw_IntegerQuotient(a, b) cw_DivSInt32(a, b)
#define cw_IntegerRemainder(a, b) ((u32)((s32)(a) % (s32)(b)))
INLINE u32 cw_IntegerFloorQuotient(s32 a, u32 b) {
  if (__builtin_constant_p(b) && b && (b & (b - 1)) == 0) return a >> __builtin_ctz(b);
  u32 sign = a >> 31;
  return (a ^ sign) / b ^ sign;
}
INLINE u32 cw_IntegerMin(s32 a, s32 b) { return a < b ? a : b; }
INLINE u32 cw_IntegerMax(s32 a, s32 b) { return a > b ? a : b; }
#define cw_Seldom(condition) __builtin_expect_with_probability((condition) != 0, 0, 0.9999)

// A bit for each of the narrow families of fields and elements, which is set once it has held what is no integer.
struct cw_families {
  u32 bits;
};
#define cw_widened (((struct cw_families *)0x03000008)->bits)
__attribute__((cold)) void cw_widen(u32 bit);
#define cw_hasWidened(bits) cw_Seldom(cw_widened & (bits))
#define cw_widenIf(upper, bit) (cw_Seldom(upper) ? cw_widen(bit) : (void)0)
#define cw_WordOfHalves(lower, upper) ((u64)(upper) << 32 | (lower))
