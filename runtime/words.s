@ Copying and filling whole words, which is most of it. memory.c does the rest.
  .syntax unified
  .arm

  .macro entry name
  .section .iwram.\name, "ax"
  .global \name
  .type \name, %function
\name:
  .endm

@ r2 bytes from r1 to r0, in the direction that `mode` gives.
  .macro copy mode
  subs r2, r2, #32
  bcc 2f
  push {r4, r5}
1:
  .rept 2
  ldm\mode r1!, {r3-r5, r12}
  stm\mode r0!, {r3-r5, r12}
  .endr
  subs r2, r2, #32
  bcs 1b
  pop {r4, r5}
2:
  movs r2, r2, lsl #28
  .rept 2
  ldm\mode\()cs r1!, {r3, r12}
  stm\mode\()cs r0!, {r3, r12}
  .endr
  ldm\mode\()mi r1!, {r3, r12}
  stm\mode\()mi r0!, {r3, r12}
  tst r2, #1 << 30
  ldm\mode\()ne r1, {r3}
  stm\mode\()ne r0, {r3}
  bx lr
  .endm

  entry cw_copyMemory
  orr r3, r0, r1
  orr r3, r3, r2
  tst r3, #3
  bne cw_copy_unaligned
  sub r3, r0, r1
  cmp r3, r2
  bcc 3f
  copy ia
3:
  add r0, r0, r2
  add r1, r1, r2
  copy db
  .size cw_copyMemory, . - cw_copyMemory

  entry cw_fillMemory
  and r1, r1, #255
  orr r1, r1, r1, lsl #8
  orr r1, r1, r1, lsl #16
  orr r3, r0, r2
  tst r3, #3
  bne cw_fill_unaligned
  mov r3, r1
  subs r2, r2, #128
  bcc 2f
  push {r4-r8}
  .irp register, r4, r5, r6, r7, r8, r12
  mov \register, r1
  .endr
1:
  .rept 4
  stmia r0!, {r1, r3-r8, r12}
  .endr
  subs r2, r2, #128
  bcs 1b
  pop {r4-r8}
2:
  adds r2, r2, #128 - 16
3:
  stmiacs r0!, {r1, r3}
  stmiacs r0!, {r1, r3}
  subscs r2, r2, #16
  bcs 3b
  movs r2, r2, lsl #29
  stmiacs r0!, {r1, r3}
  strmi r1, [r0]
  bx lr
  .size cw_fillMemory, . - cw_fillMemory
