// The registers that the SDK writes whole, in pairs or by DMA, and so needs as plain numbers. io/ gives games the same
// ones as typed fields.

/** The video mode, and which layers are shown. */
export const DISPCNT: usize = 0x04000000;
/** Which of the display's interrupts are on, and the line to interrupt at. */
export const DISPSTAT: usize = 0x04000004;
/** The line being drawn: 0-159 on screen, 160-227 in VBlank. */
export const VCOUNT: usize = 0x04000006;
/** Priority, depth and memory of background 0. The other three follow, 2 bytes apart. */
export const BG0CNT: usize = 0x04000008;
/** Horizontal, then vertical scroll of background 0; write-only. The other three follow, 4 bytes apart. */
export const BG0HOFS: usize = 0x04000010;
/** Background 2's matrix, four halfwords, then its origin, two words. Background 3's follow. */
export const BG2PA: usize = 0x04000020;
/** Both windows' left and right edges, then their top and bottom edges, then what shows where. */
export const WIN0H: usize = 0x04000040;
/** The size of the blocks that backgrounds and sprites are drawn in. */
export const MOSAIC: usize = 0x0400004c;
/** What is blended and how, then the two weights. */
export const BLDCNT: usize = 0x04000050;
/** How far a fade has gone. */
export const BLDY: usize = 0x04000054;
/** Timer 0's count or reload value, then its control. The other three follow, 4 bytes apart. */
export const TM0CNT: usize = 0x04000100;
/** A bit for each button, 0 while it is down. */
export const KEYINPUT: usize = 0x04000130;
/** The buttons that interrupt. */
export const KEYCNT: usize = 0x04000132;
/** The interrupts that are allowed. */
export const IE: usize = 0x04000200;
/** Whether any interrupt is taken. */
export const IME: usize = 0x04000208;
