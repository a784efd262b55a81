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
NUMBER_OPERATION(Min, min, (result = LOW(a) < LOW(b) ? LOW(a) : LOW(b), 1))
NUMBER_OPERATION(Max, max, (result = LOW(a) > LOW(b) ? LOW(a) : LOW(b), 1))

INLINE u64 cw_NumberNeg(u64 a) { return IS_WHOLE(a) && (u32)a << 1 ? -(u32)a : cw_slow_neg(a); }
INLINE u32 cw_IntegerAbs(s32 a) {
  u32 sign = a >> 31, size = (a ^ sign) - sign;
  __asm__("" : "+r"(size)); // or GCC would branch on the sign
  return size;
}
INLINE u64 cw_NumberAbs(u64 a) {
  u32 size = cw_IntegerAbs(LOW(a));
  return IS_WHOLE(a) && __builtin_expect((s32)size >= 0, 1) ? size : cw_slow_abs(a);
}

#define NUMBER_COMPARISON(Name, operator, holds)                       \
  INLINE u32 cw_Number##Name(u64 a, u64 b) {                           \
    if (IS_WHOLE(a | b)) return LOW(a) operator LOW(b);                \
    s32 order = cw_slow_order(a, b);                                   \
    return holds;                                                      \
  }
NUMBER_COMPARISON(Eq, ==, order == 0)
NUMBER_COMPARISON(Ne, !=, order != 0)
NUMBER_COMPARISON(Lt, <, order < 0)
NUMBER_COMPARISON(Le, <=, order <= 0)
NUMBER_COMPARISON(Gt, >, order == 1)
NUMBER_COMPARISON(Ge, >=, (u32)order <= 1)

// For the operations whose slow way the compiler writes itself.
#define cw_NumberIsWhole(a) IS_WHOLE(a)
#define cw_NumberIsFloat(a) ((u32)((a) >> 32))
#define cw_NumberCanDivide(a, b) __builtin_expect(((a) | (b)) >> 31 == 0 && (u32)(b), 1)
#define cw_NumberQuotient(a, b) ((u64)((u32)(a) / (u32)(b)))
#define cw_NumberRemainder(a, b) ((u64)((u32)(a) % (u32)(b)))

// The same operations on integers, each with a test of whether its result is no integer. GCC makes one of the two.
#define INTEGER_OPERATION(Name, name, isNegativeZero)                   \
  INLINE u32 cw_Integer##Name(s32 a, s32 b) {                           \
    s32 result;                                                         \
    __builtin_##name##_overflow(a, b, &result);                         \
    return result;                                                      \
  }                                                                     \
  INLINE u32 cw_Integer##Name##Fails(s32 a, s32 b) {                    \
    s32 result;                                                         \
    return __builtin_##name##_overflow(a, b, &result) || isNegativeZero; \
  }
INTEGER_OPERATION(Add, add, 0)
INTEGER_OPERATION(Sub, sub, 0)
INTEGER_OPERATION(Mul, mul, (!result && (a | b) < 0))
#define cw_IntegerNeg(a) (-(a))
#define cw_IntegerNegFails(a) ((a) << 1 == 0)
INLINE u32 cw_IntegerMin(s32 a, s32 b) { return a < b ? a : b; }
INLINE u32 cw_IntegerMax(s32 a, s32 b) { return a > b ? a : b; }
#define cw_Seldom(condition) __builtin_expect_with_probability((condition) != 0, 0, 0.9999)
