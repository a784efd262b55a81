// Says what went wrong, and on which line of the game.
#include "runtime.h"

#define ERROR_LEVEL 1
#define WARNING_LEVEL 2
// The cause is cut short before its place is, since mGBA's log takes 256 bytes a line.
#define CAUSE_BYTES 170
#define BACKTRACE_LINES 12

u32 cw_site;
struct cw_frame *cw_frame;

// The game is over, so the report can overwrite the end of the heap, once the cause has been read from there.
#define REPORT_BYTES 1024
#define REPORT (cw_ewram_heap_end - REPORT_BYTES)

struct text {
  char *next, *end;
};

static void add_character(struct text *text, char character) {
  if (text->next < text->end) *text->next++ = character;
}

static void add(struct text *text, const char *addition) {
  while (*addition) add_character(text, *addition++);
}

static void add_digits(struct text *text, u32 value, u32 base) {
  if (value >= base) add_digits(text, value / base, base);
  add_character(text, "0123456789ABCDEF"[value % base]);
}

static void add_formatted(struct text *text, const char *format, const u32 *values) {
  for (; *format; format++) {
    char kind = *format == '%' ? format[1] : 0;
    if (kind != 's' && kind != 'd' && kind != 'u' && kind != 'x') {
      add_character(text, *format);
      continue;
    }
    u32 value = *values++;
    format++;
    if (kind == 'd' && (s32)value < 0) add_character(text, '-'), value = -value;
    if (kind == 's') text->next = cw_encode(text->next, text->end, value, &(u32){0});
    else add_digits(text, value, kind == 'x' ? 16 : 10);
  }
}

static void add_site(struct text *text, u32 site) {
  const struct cw_place *place = &cw_places[site >> SITE_LINE_BITS];
  add(text, "at ");
  if (place->function) add(text, place->function), add(text, " (");
  add(text, place->file);
  add_character(text, ':');
  add_digits(text, site & ((1 << SITE_LINE_BITS) - 1), 10);
  if (place->function) add_character(text, ')');
}

static NORETURN void report(u32 site, const char *format, const u32 *values) {
  cw_quieten_hardware();
  char cause[CAUSE_BYTES + 1];
  struct text text = {cause, cause + CAUSE_BYTES};
  add_formatted(&text, format, values);
  *text.next = 0;
  for (char *at = cause; *at; at++) {
    if (*at == '\n') *at = ' ';
  }

  text = (struct text){REPORT, REPORT + REPORT_BYTES - 1};
  add(&text, cause);
  char *separator = text.next;
  if (site || (site = cw_site)) add_character(&text, ' '), add_site(&text, site);
  *text.next = 0;
  cw_log_text(REPORT, ERROR_LEVEL);
  if (site) *separator = '\n';

  int lines = 0;
  for (struct cw_frame *frame = cw_frame; frame && lines < BACKTRACE_LINES; frame = frame->caller) {
    // Top-level code has no caller.
    if (!frame->caller || !frame->call_site) continue;
    add_character(&text, '\n');
    char *line = text.next;
    add_site(&text, frame->call_site);
    *text.next = 0;
    cw_log_text(line, ERROR_LEVEL);
    lines++;
  }
  cw_show_crash(REPORT);
}

void cw_fail(u32 site, const char *format, u32 first, u32 second) { report(site, format, (u32[]){first, second}); }

void cw_crash(u32 message, u32 first, u32 second, u32 third, u32 site) {
  char format[CAUSE_BYTES + 1];
  *cw_encode(format, format + CAUSE_BYTES, message, &(u32){0}) = 0;
  report(site, format, (u32[]){first, second, third});
}

void cw_warn(u32 site, u32 message, const u32 *values) {
  static char EWRAM(format)[CAUSE_BYTES + 1];
  static char EWRAM(line)[256];
  *cw_encode(format, format + CAUSE_BYTES, message, &(u32){0}) = 0;
  struct text text = {line, line + sizeof line - 1};
  add_formatted(&text, format, values);
  if (site || (site = cw_site)) add(&text, ", "), add_site(&text, site);
  *text.next = 0;
  cw_log_text(line, WARNING_LEVEL);
}

void cw_failAssertion(u32 message, u32 site) {
  cw_fail(site, message ? "Assertion failed: %s" : "Assertion failed", message, 0);
}

void cw_failThrow(u32 message, u32 site) { cw_fail(site, message ? "Error: %s" : "An error was thrown", message, 0); }

void cw_failAt(u32 message, u32 site) { cw_fail(site, "%s", message, 0); }

void cw_failCheck(u32 message, u32 site) { cw_fail(site, message ? "%s" : "Aborted", message, 0); }

void cw_failIndex(u32 index, u32 length, u32 site) {
  cw_fail(site, "Index out of range: the index is %d and the length is %d", index, length);
}

void cw_failDivision(u32 dividend, u32 form, u32 site) {
  static const char *const formats[] = {"Division by zero", "Division by zero: %d / 0", "Division by zero: %u / 0"};
  cw_fail(site, formats[form], dividend, 0);
}

void cw_failUnreachable(u32 site) { cw_fail(site, "Unreachable code was reached", 0, 0); }

void cw_failMisaligned(u32 address, u32 bytes, u32 site) {
  cw_fail(site, "Misaligned access of %u bytes at address 0x%x", bytes, address);
}

void cw_failStack(u32 site) {
  cw_fail(site, "Stack overflow: calls have nested past the limit of %u bytes; raise stackKiB in cartwright.json", cw_stack_top - cw_stack_limit, 0);
}
