/* A cartridge or multiboot image. `cartwright build` supplies image.ld, placement.ld and cw_stack_size for each game. */
OUTPUT_ARCH(arm)

MEMORY {
  rom (rx) : ORIGIN = 0x08000000, LENGTH = 32M
  /* The top of IWRAM belongs to the BIOS and to the interrupt stack. */
  iwram (rwx) : ORIGIN = 0x03000000, LENGTH = 32K - 0x180
  ewram (rwx) : ORIGIN = 0x02000000, LENGTH = 256K
}

/* Chooses the header, and makes `image` stand for rom or ewram. */
INCLUDE image.ld

SECTIONS {
  .header : { cw_header = .; *(.header.*) } > image

  /* asc has already computed with this address, and with that of scratch memory. */
  .constants ORIGIN(image) + 0x100 : { KEEP(*(.constants)) . = ALIGN(4); } > image

  .iwram : ALIGN(4) {
    cw_iwram_start = .;
    /* Code has these addresses as numbers: see runtime/runtime.h. */
    cw_run = .;
    LONG(0) LONG(0)
    cw_widened = .;
    LONG(0)
    KEEP(*(.near))
    *(.iwram .iwram.*)
    native-*-iwram.o(.text .text.*)
    INCLUDE placement.ld
    *(.data .data.*)
    . = ALIGN(8);
    cw_iwram_end = .;
  } > iwram AT > image
  cw_iwram_image = LOADADDR(.iwram);

  /* Scratch memory lies here, or in a multiboot image at the end of EWRAM, where it only has to fit. */
  .scratch (NOLOAD) : { . += cw_is_multiboot ? 0 : cw_scratch_bytes; } > ewram AT > ewram

  /* A game's own C, like devkitARM's, may give first values to what it puts in EWRAM. */
  .ewram_data : ALIGN(4) {
    cw_ewram_data_start = .;
    native-*.o(.ewram .ewram.*)
    native-*.a:(.ewram .ewram.*)
    . = ALIGN(4);
    cw_ewram_data_end = .;
  } > ewram AT > image
  cw_ewram_data_image = LOADADDR(.ewram_data);

  .text : ALIGN(4) {
    *(.text .text.* .glue_7 .glue_7t .v4_bx)
    *(.rodata .rodata.*)
    . = ALIGN(4);
    cw_constructors_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    cw_constructors_end = .;
    KEEP(*(.reflection))
    /* Flash carts overwrite a tail of repeated bytes, so the image ends with text. */
    KEEP(*(.trailer))
    /* The BIOS receives a multiboot image 16 bytes at a time. */
    . = ALIGN(cw_is_multiboot ? 16 : 4);
    cw_image_end = .;
  } > image

  .bss (NOLOAD) : ALIGN(4) {
    cw_iwram_zero_start = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(8);
    cw_iwram_heap_start = .;
  } > iwram AT > iwram

  .ewram (NOLOAD) : ALIGN(4) {
    *(.ewram .ewram.* .sbss .sbss.*)
    . = ALIGN(8);
    cw_ewram_heap_start = .;
    . += cw_is_multiboot ? cw_smallest_heap + cw_scratch_bytes : 0;
  } > ewram

  cw_stack_top = ORIGIN(iwram) + LENGTH(iwram);
  cw_iwram_heap_end = cw_stack_top - cw_stack_size;
  cw_ewram_end = ORIGIN(ewram) + LENGTH(ewram);
  cw_ewram_heap_end = cw_is_multiboot ? (cw_ewram_end - cw_scratch_bytes) & ~7 : cw_ewram_end;
  cw_ewram_zero_start = cw_is_multiboot ? ADDR(.ewram) : ORIGIN(ewram);
  cw_ewram_zero_end = cw_is_multiboot ? cw_ewram_end : ABSOLUTE(cw_ewram_heap_start);
  ASSERT(cw_iwram_heap_start <= cw_iwram_heap_end, "region `iwram' overflowed into the stack")

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame) }
}
