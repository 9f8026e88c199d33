// The lean driver's lexing: which token the stock runtime would see, found
// without lines, columns or a call for each character.

enum { NO_TOKEN = UINT16_MAX }; // the state ends a non-terminal extra

typedef struct {
  uint32_t symbol, start, end;
  const ScannerState *scanned; // for an external token
  bool is_keyword;
} Token;

// The token lexed last, and in what circumstances. The stock runtime offers it
// to the next parse at that position, which can change what that one sees.
static struct {
  Token token;
  uint32_t position, state;
  const ScannerState *scanner;
} lexed;

static const ScannerState initial_scanner_state;
static uint32_t text_start; // after any byte order mark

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

typedef struct {
  uint32_t token; // plus one; 0 if nothing matched
  uint32_t start, end;
} Match;

INLINE Match run_automaton(uint32_t cell, uint32_t position) {
  const uint8_t *text = source, *at = text + position, *start = at, *end = at;
  uint32_t accepted = 0; // row 0 is empty
  for (;;) {
    uint32_t row, class;
    for (;; at++) {
      row = cell & ~CELL_FLAGS;
      if (cell & CELL_ACCEPT) accepted = row, end = at;
      if (cell & CELL_SKIP) start = at;
      class = automaton_byte_classes[*at];
      if (!(cell = cell_at(row, class))) break;
    }
    if (LIKELY(class != CLASS_DECODE)) break;
    uint64_t decoded = decode_at(at - text);
    if (!(cell = cell_at(row, class_of((int32_t)decoded)))) break;
    spend(1); // the end of input consumes nothing, so a loop on it must end too
    at += decoded >> 32;
  }
  spend(at - text - position);
  return (Match){cell_at(accepted, COLUMN_TOKEN), (start < end ? start : end) - text, end - text};
}

// The lexer that external scanners are given.
static struct {
  TSLexer api;
  uint32_t position, width; // of the lookahead; its width is 0 at the end
  uint32_t start, end;
  uint32_t column_position, column; // the last answer of get_column
  void *payload;
} scan;

enum { UNMARKED = UINT32_MAX };

INLINE void scan_seek(uint32_t position) {
  uint32_t byte = source[position];
  scan.position = position;
  if (LIKELY(byte - 1 < 127)) {
    scan.api.lookahead = byte;
    scan.width = 1;
    return;
  }
  spend(1); // bounds a scanner that never notices the end
  uint64_t decoded = decode_at(position);
  scan.width = decoded >> 32;
  scan.api.lookahead = scan.width ? (int32_t)decoded : 0;
}

static void scan_advance(TSLexer *api, bool skip) {
  uint32_t position = scan.position + scan.width;
  if (skip && scan.width) scan.start = position;
  scan_seek(position);
}

static void scan_mark_end(TSLexer *api) { scan.end = scan.position; }
static bool scan_eof(const TSLexer *api) { return !scan.width; }
static bool scan_at_range_start(const TSLexer *api) { return scan.position == 0 && scan.width; }
static void scan_log(const TSLexer *api, const char *format, ...) {}

// Counts from the last answer when that is on this line, or a long line would be quadratic.
static uint32_t scan_column(TSLexer *api) {
  uint32_t from = scan.position, column = 0;
  while (from > text_start && from != scan.column_position && source[from - 1] != '\n') from--;
  if (from == scan.column_position) column = scan.column;
  spend(2 * (scan.position - from));
  for (; from < scan.position; column++) from += source[from] < 128 ? 1 : decode_at(from) >> 32;
  scan.column_position = scan.position;
  return scan.column = column;
}

static void start_lexing(void) {
  text_start = source_length >= 3 && !memcmp(source, "\xEF\xBB\xBF", 3) ? 3 : 0;
  lexed.position = UINT32_MAX;
  scan.api = (TSLexer){.advance = scan_advance, .mark_end = scan_mark_end, .get_column = scan_column,
                       .is_at_included_range_start = scan_at_range_start, .eof = scan_eof, .log = scan_log};
  scan.column_position = scan.column = 0;
  scan.payload = language.external_scanner.states && language.external_scanner.create ? language.external_scanner.create() : NULL;
}

// Asks the external scanner for the token that lexed describes.
OUTLINE bool scan_external(uint32_t mode, bool recovering) {
  const ScannerState *before = lexed.scanner;
  uint32_t from = lexed.position ? lexed.position : text_start;
  scan.start = from;
  scan.end = UNMARKED;
  scan.api.result_symbol = 0;
  scan_seek(from);
  language.external_scanner.deserialize(scan.payload, before == &initial_scanner_state ? NULL : before->bytes, before->length);
  bool found = language.external_scanner.scan(scan.payload, &scan.api, ts_language_enabled_external_tokens(&language, mode));
  spend(WORK_PER_STOCK_CHARACTER * (scan.position - from + before->length));
  if (!found) return false;

  static char buffer[2 * TREE_SITTER_SERIALIZATION_BUFFER_SIZE]; // some scanners overrun the nominal size
  uint32_t length = language.external_scanner.serialize(scan.payload, buffer);
  uint32_t end = scan.end == UNMARKED ? scan.position : scan.end;
  uint32_t symbol = language.external_scanner.symbol_map[scan.api.result_symbol];
  bool changed = !same_bytes(before, buffer, length);
  // An empty token that changes nothing would be found again for ever.
  if (end <= lexed.position && !changed && (recovering || ts_language_next_state(&language, lexed.state, symbol) == lexed.state)) {
    return false;
  }
  lexed.token = (Token){symbol, scan.start < end ? scan.start : end, end, changed ? keep_scanner_state(buffer, length) : before};
  return true;
}

// Lexes into lexed.token and returns its symbol, or returns NO_TOKEN.
OUTLINE uint32_t lex(uint32_t state, uint32_t position, const ScannerState *scanner) {
  const Row *own = row_for(state);
  if (UNLIKELY(own->lex_cell == LEX_NOTHING)) return NO_TOKEN;
  lexed.scanner = scanner;
  lexed.state = state;
  lexed.position = position;

  // Where nothing valid matches, any token of the grammar is tried. That dooms
  // this parse, but another may take the token over.
  Match match;
  for (const Row *row = own;; row = row_for(ERROR_STATE)) {
    if (row->scanner_mode && scan_external(row->scanner_mode, row != own)) return lexed.token.symbol;
    match = run_automaton(row->lex_cell, position ? position : text_start);
    if (LIKELY(match.token)) break;
    if (row != own) {
      lexed.token = (Token){.symbol = UNLEXABLE};
      return UNLEXABLE;
    }
  }

  uint32_t symbol = match.token - 1;
  bool is_keyword = false;
  if (symbol == language.keyword_capture_token && symbol) {
    Match keyword = run_automaton(keyword_cell, match.start);
    is_keyword = keyword.token;
    if (is_keyword && keyword.end == match.end &&
        (own->cells[keyword.token - 1] || ts_language_is_reserved_word(&language, state, keyword.token - 1))) {
      symbol = keyword.token - 1;
    }
  }
  lexed.token = (Token){symbol, match.start, match.end, NULL, is_keyword};
  return symbol;
}

// Whether the stock runtime would use the last token again in another state.
OUTLINE bool can_reuse_token(uint32_t state, const ScannerState *scanner) {
  if (!same_scanner_state(lexed.scanner, scanner)) return false;
  const Token *token = &lexed.token;
  TSLexerMode mode = ts_language_lex_mode_for_state(&language, state), was = ts_language_lex_mode_for_state(&language, lexed.state);
  if (mode.lex_state == UINT16_MAX) return false;
  const TSParseActionEntry *actions = &language.parse_actions[lookup(state, token->symbol)];
  bool same_mode = mode.lex_state == was.lex_state && mode.external_lex_state == was.external_lex_state &&
                   mode.reserved_word_set_id == was.reserved_word_set_id;
  if (actions->entry.count && same_mode &&
      (token->symbol != language.keyword_capture_token || (!token->is_keyword && lexed.state == state))) {
    return true;
  }
  if (token->start == token->end && token->symbol != ts_builtin_sym_end) return false;
  return !mode.external_lex_state && actions->entry.reusable;
}

INLINE uint32_t next_token(uint32_t state, uint32_t position, const ScannerState *scanner) {
  if (UNLIKELY(position == lexed.position) && can_reuse_token(state, scanner)) return lexed.token.symbol;
  return lex(state, position, scanner);
}

// Pushes the last token, as the given symbol.
INLINE Node *shift(Node *top, uint32_t symbol, uint32_t state, uint32_t flags) {
  Node *node = new_node();
  node->count = 0;
  node->total = top->total;
  node->precedence = 0;
  node->word = (uint64_t)flags << 56 | symbol << 16 | state;
  node->end = lexed.token.end;
  node->start = lexed.token.start;
  node->scanned = lexed.token.scanned;
  node->below = top;
  return node;
}
