// The token lexed last, and in what circumstances. The stock runtime offers it to
// the next parse at that position, which can change what that one sees.

static uint32_t HOT token_symbol, token_start, token_end, token_is_keyword;
static const ScannerState *HOT token_scanned; // for an external token
static uint32_t HOT lexed_position, lexed_state;
static const ScannerState *HOT lexed_scanner;

enum { NO_TOKEN = UINT16_MAX }; // the state ends a non-terminal extra

static const ScannerState initial_scanner_state;
static uint32_t HOT text_start; // after any byte order mark

INLINE bool same_bytes(const ScannerState *state, const char *bytes, uint32_t length) {
  if (state->length != length) return false;
  for (uint32_t i = 0; i < length; i++) {
    if (state->bytes[i] != bytes[i]) return false;
  }
  return true;
}

INLINE bool same_scanner_state(const ScannerState *a, const ScannerState *b) { return a == b || same_bytes(a, b->bytes, b->length); }

static const ScannerState *keep_scanner_state(const char *bytes, uint32_t length) {
  ScannerState *state = heap_take(sizeof *state + length);
  state->length = length;
  memcpy(state->bytes, bytes, length);
  return state;
}

// The code point at a position and, in the high half, its length in bytes.
OUTLINE uint64_t decode_at(uint32_t position) {
  if (position >= source_length) return (uint32_t)END_OF_INPUT;
  int32_t code_point;
  uint32_t length = ts_decode_utf8(source + position, source_length - position, &code_point);
  return (uint64_t)(code_point == TS_DECODE_ERROR ? 1 : length) << 32 | (uint32_t)code_point;
}
