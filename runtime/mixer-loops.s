@ The mixer's inner loops. A word of the sum holds the left side in its lower half and the right in its upper, so one
@ multiplication serves both. Samples are unsigned, because only LDRB can scale its index, and they are the multiplier,
@ because the CPU stops multiplying after an operand's last significant byte.
  .syntax unified
  .arm
  .section .iwram.mixer_loops, "ax"

  .macro entry name
  .global \name
  .type \name, %function
\name:
  .endm

@ `position` is an offset into IWRAM with 17 bits of fraction.
  .macro voice operation, position, step, volumes
  .irp sum, r4, r5, r6, r7
  ldrb r3, [r2, \position, lsr #17]
  add \position, \position, \step
  .ifc \operation, set
  mul \sum, \volumes, r3
  .else
  mla \sum, \volumes, r3, \sum
  .endif
  .endr
  .endm

@ (u32 *sums, u32 *end, const struct source sources[2]), for a multiple of 8 sums.
  .macro mix name, operation, voices
  entry \name
  push {r4-r11, lr}
  ldmia r2, {r8-r12, lr}
  mov r2, #0x03000000
1:.rept 2
  .ifc \operation, add
  ldmia r0, {r4-r7}
  .endif
  voice \operation, r8, r9, r10
  .if \voices == 2
  voice add, r11, r12, lr
  .endif
  stmia r0!, {r4-r7}
  .endr
  cmp r0, r1
  bne 1b
  pop {r4-r11, lr}
  bx lr
  .endm

  mix cw_mix_first_one, set, 1
  mix cw_mix_first_two, set, 2
  mix cw_mix_two_more, add, 2

@ A voice that is no faster than the output often repeats a sample, so its product is kept until the fraction carries.
@ `phase` has the fraction in its upper half and the step in its lower.
  .macro next address, phase, volumes, product
  adds \phase, \phase, \phase, lsl #16
  ldrbcs \product, [\address, #1]!
  mulcs \product, \volumes, \product
  .endm

  .macro eight_slow operation
  .rept 2
  .ifc \operation, add
  ldmia r0, {r4-r7}
  .endif
  .irp sum, r4, r5, r6, r7
  .ifc \operation, add
  add \sum, \sum, r9
  add \sum, \sum, lr
  .else
  add \sum, r9, lr
  .endif
  next r2, r3, r8, r9
  next r10, r11, r12, lr
  .endr
  stmia r0!, {r4-r7}
  .endr
  .endm

@ Like `mix`, for two such voices. Their sources hold an address and a phase.
  .macro mix_slow name, operation
  entry \name
  push {r4-r11, lr}
  ldmia r2, {r2, r3, r8, r10-r12}
  ldrb r4, [r2]
  mul r9, r8, r4
  ldrb r4, [r10]
  mul lr, r12, r4
  sub r4, r1, r0
  tst r4, #8 * 4
  bne 2f
1:eight_slow \operation
2:eight_slow \operation
  cmp r0, r1
  bne 1b
  pop {r4-r11, lr}
  bx lr
  .endm

  mix_slow cw_mix_first_two_slow, set
  mix_slow cw_mix_two_more_slow, add

@ r4 and r6 each hold two bytes of the left side and then two of the right.
  .macro store_sides scratch
  eor \scratch, r6, r4, lsr #16
  eor r4, r4, \scratch, lsl #16
  mov \scratch, \scratch, lsl #16
  eor r6, r6, \scratch, lsr #16
  str r6, [r2, #1232]           @ OUTPUT_BYTES in mixer.h
  str r4, [r2], #4
  .endm

@ The next two turn sums into signed bytes, four at a time, until some are too loud. Each returns where it stopped.
@ (const u32 *sums, u32 *end, u8 *left, const struct shifting *), for a multiple of 8 sums.
  entry cw_output_shifted
  push {r4-r10, lr}
  ldmia r3, {r3, r8-r10}        @ offset, the bits to keep, the bits that must be clear, shift
  ldr lr, =0x80808080
1:.rept 2
  ldmia r0!, {r4-r7}
  .irp sum, r4, r5, r6, r7
  add \sum, \sum, r3
  .endr
  tst r4, r9
  .irp sum, r5, r6, r7
  tsteq \sum, r9
  .endr
  bne 2f
  .irp sum, r4, r5, r6, r7
  and \sum, \sum, r8
  .endr
  orr r4, r4, r5, ror #24
  orr r6, r6, r7, ror #24
  eor r4, lr, r4, ror r10
  eor r6, lr, r6, ror r10
  store_sides r12
  .endr
  cmp r0, r1
  bne 1b
  add r0, r0, #16
2:sub r0, r0, #16
  pop {r4-r10, lr}
  bx lr

@ (const u32 *sums, u32 *end, u8 *left, const struct scaling *)
  entry cw_output_scaled
  push {r1, r4-r11, lr}
  ldmia r3, {r3, r8-r11, lr}    @ offset, highest, shift, mask, factor, bias
  ldr r12, =0x00FF00FF
1:ldmia r0!, {r4-r7}
  .irp sum, r4, r5, r6, r7
  add \sum, \sum, r3
  .endr
  cmp r8, r4
  cmphs r8, r4, lsl #16
  .irp sum, r5, r6, r7
  cmphs r8, \sum
  cmphs r8, \sum, lsl #16
  .endr
  sublo r0, r0, #16
  blo 2f
  .irp sum, r4, r5, r6, r7
  and r1, r10, \sum, lsr r9
  mla \sum, r1, r11, lr
  and \sum, r12, \sum, lsr #8
  .endr
  orr r4, r4, r5, lsl #8
  orr r6, r6, r7, lsl #8
  store_sides r1
  ldr r1, [sp]
  cmp r0, r1
  bne 1b
2:pop {r1, r4-r11, lr}
  bx lr
  .pool
