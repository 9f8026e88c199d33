// The grammar's tables, in the form that the lean driver reads.
//
// The generated parse table is a searched list for most states. Here each state
// has a dense row, filled when the state is first reached, so that starting an
// instance costs nothing and a file pays only for the states that it uses.

enum { PLAN_NONE, PLAN_SHIFT, PLAN_EXTRA, PLAN_REDUCE, PLAN_OTHER };

// One action in a word, laid out like Node.word so that a node is made from it
// by masking.
typedef uint64_t Plan;

INLINE uint32_t plan_kind(Plan plan) { return plan >> 56; }
INLINE uint32_t plan_arity(Plan plan) { return (uint8_t)(plan >> 48); }
INLINE uint32_t plan_symbol(Plan plan) { return (uint32_t)plan >> 16; }
INLINE uint32_t plan_state(Plan plan) { return (uint16_t)plan; }    // of a shift
INLINE int32_t plan_precedence(Plan plan) { return (int16_t)plan; } // of a reduction

static Plan plan_of(TSParseAction action) {
  switch (action.type) {
  case TSParseActionTypeShift:
    if (action.shift.repetition) return PLAN_NONE; // only incremental parsing takes these
    return action.shift.extra ? (Plan)PLAN_EXTRA << 56 : (Plan)PLAN_SHIFT << 56 | action.shift.state;
  case TSParseActionTypeReduce:
    // The stock runtime ignores the precedence of a node without children.
    return (Plan)PLAN_REDUCE << 56 | (Plan)action.reduce.child_count << 48 | (Plan)action.reduce.production_id << 32 |
           (Plan)action.reduce.symbol << 16 | (uint16_t)(action.reduce.child_count ? action.reduce.dynamic_precedence : 0);
  default:
    return (Plan)PLAN_OTHER << 56;
  }
}

// By index of language.parse_actions: the entry's only action, or PLAN_OTHER.
static Plan plans[1 << 16];

enum { LEX_NOTHING = UINT32_MAX }; // in the state that ends a non-terminal extra

typedef struct {
  uint32_t lex_cell; // leads to the lexer's first state; 0 until the row is filled
  uint16_t scanner_mode, reserved_words;
  uint16_t cells[]; // by symbol: an index of plans for a token, a state for a rule
} Row;

static char *HOT rows;
static uint32_t HOT row_bytes;

// A token for text that no lexer matches. Its column is empty in every row.
#define UNLEXABLE (language.symbol_count)

INLINE Row *raw_row(uint32_t state) { return (Row *)(rows + state * row_bytes); }

static uint32_t first_cell(uint32_t lex_state) {
  uint32_t row = row_of(lex_state);
  return row | (cell_at(row, COLUMN_TOKEN) ? CELL_ACCEPT : 0);
}

OUTLINE void fill_row(uint32_t state) {
  Row *row = raw_row(state);
  TSLexerMode mode = ts_language_lex_mode_for_state(&language, state);
  row->lex_cell = mode.lex_state == UINT16_MAX ? LEX_NOTHING : first_cell(mode.lex_state);
  row->scanner_mode = mode.external_lex_state;
  row->reserved_words = mode.reserved_word_set_id;
  for (LookaheadIterator entry = ts_language_lookaheads(&language, state); ts_lookahead_iterator__next(&entry);) {
    row->cells[entry.symbol] = entry.table_value;
    if (entry.symbol >= language.token_count || plans[entry.table_value]) continue;
    Plan only = PLAN_NONE;
    for (uint32_t i = 0; i < entry.action_count; i++) {
      Plan plan = plan_of(entry.actions[i]);
      if (plan) only = only ? (Plan)PLAN_OTHER << 56 : plan;
    }
    plans[entry.table_value] = only;
  }
}

INLINE Row *row_for(uint32_t state) {
  Row *row = raw_row(state);
  TOUCH(row->reserved_words);
  if (UNLIKELY(!row->lex_cell)) fill_row(state);
  return row;
}

INLINE uint16_t lookup(uint32_t state, uint32_t symbol) {
  uint16_t cell = raw_row(state)->cells[symbol];
  return LIKELY(cell) ? cell : row_for(state)->cells[symbol];
}

// What a symbol looks like in the flat tree: the first word of a Flat, and
// whether it appears there at all.
enum { LOOK_VISIBLE = 1u << 31 };
static uint32_t *looks;
static uint32_t error_symbol, hidden_symbol; // after the grammar's own

// By production and child: an alias in the low half, a field in the high one.
// Production 0 has neither.
static uint32_t *slots;
static uint32_t slots_per_production;

static uint32_t HOT word_symbol, keyword_cell; // the token that may be a keyword, and the lexer that tells

static void build_slots(void) {
  slots_per_production = language.max_alias_sequence_length;
  slots = heap_take((language.production_id_count * slots_per_production + 1) * sizeof *slots);
  for (uint32_t production = 1; production < language.production_id_count; production++) {
    uint32_t *slot = slots + production * slots_per_production;
    for (uint32_t i = 0; i < slots_per_production; i++) slot[i] = ts_language_alias_at(&language, production, i);
    const TSFieldMapEntry *field, *end;
    for (ts_language_field_map(&language, production, &field, &end); field < end; field++) {
      if (!field->inherited && !(slot[field->child_index] >> 16)) slot[field->child_index] |= field->field_id << 16;
    }
  }
}

// Relies on memory that has never been written being zero.
static void build_tables(void) {
  error_symbol = ts_language_symbol_count(&language);
  hidden_symbol = error_symbol + 1;
  looks = heap_take((hidden_symbol + 1) * sizeof *looks);
  for (uint32_t symbol = 0; symbol < error_symbol; symbol++) {
    TSSymbolMetadata metadata = language.symbol_metadata[symbol];
    looks[symbol] = language.public_symbol_map[symbol] | (metadata.named ? FLAT_NAMED << 24 : 0) | (metadata.visible ? LOOK_VISIBLE : 0);
  }
  looks[error_symbol] = error_symbol | (FLAT_NAMED | FLAT_ERROR) << 24 | LOOK_VISIBLE;
  build_slots();
  word_symbol = language.keyword_capture_token ? language.keyword_capture_token : UINT32_MAX;
  if (language.keyword_capture_token) keyword_cell = first_cell(automaton_keyword_state);
  row_bytes = (offsetof(Row, cells) + (UNLEXABLE + 1) * sizeof(uint16_t) + 3) & ~3;
  rows = heap_take(language.state_count * row_bytes);
}
