// The lean driver has no error recovery. At an error it lends its stack to the
// stock runtime, and takes it back once that is down to one healthy parse. So an
// error costs a few tokens at the stock runtime's speed, however deep it lies,
// and the runtime recovers with the context that it would have had anyway.
//
// Finished subtrees are lent as opaque stand-ins, and the part of the stack that
// the two sides still share is not converted again.

static TSParser *borrower;
static bool drops_echoes;
static Array(uint32_t) line_starts;

static Length length_at(uint32_t position) {
  uint32_t low = 0, high = line_starts.size;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    if (line_starts.contents[middle] <= position) low = middle;
    else high = middle;
  }
  return (Length){position, {low, position - line_starts.contents[low]}};
}

static void mirror(Node *node, StackNode *twin) {
  stack_node_retain(twin);
  node->twin = twin;
  node->flags |= NODE_IN_STOCK | NODE_MIRRORED;
}

static void start_borrower(Node *top) {
  borrower = stock_parser();
  ts_lexer_set_input(&borrower->lexer, stock_input);
  borrower->external_scanner_payload = scanner_payload;
  while (top->below) top = top->below;
  mirror(top, borrower->stack->base_node);
  array_init(&line_starts);
  for (const uint8_t *line = source, *end = source + source_length;; line++) {
    array_push(&line_starts, line - source);
    if (!(line = memchr(line, '\n', end - line))) break;
  }
}

// Recovery pays for each visible node that it skips.
static uint32_t visible_children(Node *node) {
  uint32_t count = 0;
  for (array_clear(&pending);; node = array_pop(&pending)) {
    spend(node->count * WORK_PER_LEAN_STEP);
    uint32_t slot = node->production * slots_per_production + node->arity;
    Node *child = node->last;
    for (uint32_t i = node->count; i > 0; i--, child = child->below) {
      bool aliased = !(child->flags & NODE_EXTRA) && node->production && (uint16_t)slots[--slot];
      if (aliased || looks[child->symbol] & LOOK_VISIBLE) count++;
      else if (child->flags & NODE_IN_STOCK) count += ts_subtree_visible_child_count(child->twin->links[0].subtree);
      else if (child->count) array_push(&pending, child);
    }
    if (!pending.size) return count;
  }
}

// The only child of a stand-in. Its lookahead_char is the node that it stands for.
enum { MARKER_SYMBOL = ts_builtin_sym_error_repeat - 1, IMMORTAL = 1 << 30 };

static Node *marked_node(Subtree tree) { return ts_subtree_symbol(tree) == MARKER_SYMBOL ? (Node *)tree.ptr->lookahead_char : NULL; }

static void lend_scanner_state(SubtreeHeapData *leaf, const ScannerState *state) {
  leaf->has_external_tokens = true;
  ts_external_scanner_state_init(&leaf->external_scanner_state, state->bytes, state->length);
}

// Only differences in error cost and node count matter to recovery, and every
// parse holds the same stand-ins, so they need not carry their true ones.
static Subtree lend_subtree(Node *node, Length position) {
  if (node->flags & NODE_IN_STOCK) {
    ts_subtree_retain(node->twin->links[0].subtree);
    return node->twin->links[0].subtree;
  }
  struct {
    Subtree child; // the runtime keeps children just before their parent
    SubtreeHeapData tree, marker;
  } *block = heap_take(sizeof *block);
  Length start = length_at(node->start);
  TSSymbol symbol = node->symbol == error_symbol ? ts_builtin_sym_error : node->symbol;
  TSSymbolMetadata metadata = ts_language_symbol_metadata(&language, symbol);
  SubtreeHeapData *tree = &block->tree;
  *tree = (SubtreeHeapData){.ref_count = IMMORTAL, .symbol = MARKER_SYMBOL, .error_cost = node->flags & NODE_HAS_ERROR,
                            .padding = length_sub(start, position), .size = length_sub(length_at(node->end), start)};
  if (node->count) {
    block->marker = *tree;
    block->marker.lookahead_char = (int32_t)node;
    block->child = (Subtree){.ptr = &block->marker};
    tree->child_count = 1;
    tree->dynamic_precedence = node->precedence;
    tree->visible_child_count = metadata.visible ? 0 : visible_children(node);
  } else if (node->scanned) {
    lend_scanner_state(tree, node->scanned);
  }
  tree->symbol = symbol;
  tree->visible = metadata.visible;
  tree->named = metadata.named;
  tree->extra = node->flags & NODE_EXTRA;
  tree->is_missing = node->flags & NODE_MISSING;
  return (Subtree){.ptr = tree};
}

static NodeList unlent;

static void lend_stack(void) {
  Stack *stack = borrower->stack;
  Node *shared = checkpoint;
  for (array_clear(&unlent); !(shared->flags & NODE_MIRRORED); shared = shared->below) array_push(&unlent, shared);
  StackHead *head = array_front(&stack->heads);
  stack_node_retain(shared->twin);
  stack_head_delete(head, &stack->node_pool, stack->subtree_pool);
  *head = (StackHead){.node = shared->twin, .status = StackStatusActive};
  while (unlent.size) {
    spend(WORK_PER_STOCK_STEP);
    Node *node = array_pop(&unlent);
    ts_stack_push(stack, 0, lend_subtree(node, head->node->position), false, node->state);
    mirror(node, head->node);
  }
  if (checkpoint_scanner != &initial_scanner_state) {
    SubtreeHeapData *token = heap_take(sizeof *token);
    *token = (SubtreeHeapData){.ref_count = IMMORTAL};
    lend_scanner_state(token, checkpoint_scanner);
    head->last_external_token = (Subtree){.ptr = token};
  }
}

static const ScannerState *take_scanner_state(Subtree token) {
  const ExternalScannerState *state = ts_subtree_external_scanner_state(token);
  return keep_scanner_state(ts_external_scanner_state_data(state), state->length);
}

typedef struct {
  Node *node;
  Subtree tree;
} Shell;

static Array(Shell) shells; // nodes whose children are still to be taken

// Pushes a node for a stock subtree that begins, with its padding, at position.
static Node *take_shell(Node *below, Subtree tree, uint32_t position) {
  uint32_t count = ts_subtree_child_count(tree);
  TSSymbol symbol = ts_subtree_symbol(tree);
  Node *original = count == 1 ? marked_node(ts_subtree_children(tree)[0]) : NULL;
  if (original && original->symbol == symbol) return copy_onto(below, original, 0);
  if ((original = marked_node(tree))) { // the runtime has unwrapped a stand-in, as it does a root
    Node *children = copy_onto(below, original, 0);
    children->symbol = hidden_symbol;
    children->flags &= NODE_HAS_ERROR;
    return children;
  }
  Node *node = new_node();
  *node = (Node){
      .below = below,
      .start = position + ts_subtree_padding(tree).bytes,
      .end = position + ts_subtree_total_bytes(tree),
      .symbol = symbol == ts_builtin_sym_error ? error_symbol : symbol == ts_builtin_sym_error_repeat ? hidden_symbol : symbol,
      .production = count ? tree.ptr->production_id : 0,
      .flags = (ts_subtree_error_cost(tree) ? NODE_HAS_ERROR : 0) | (ts_subtree_missing(tree) ? NODE_MISSING : 0) |
               (ts_subtree_extra(tree) ? NODE_EXTRA : 0),
      .precedence = ts_subtree_dynamic_precedence(tree),
      .total = below->total + ts_subtree_dynamic_precedence(tree),
      .count = count,
  };
  if (count) array_push(&shells, ((Shell){node, tree}));
  else if (ts_subtree_has_external_tokens(tree)) node->scanned = take_scanner_state(tree);
  return node;
}

static Node *take_subtree(Node *below, Subtree tree, uint32_t position) {
  Node *root = take_shell(below, tree, position);
  while (shells.size) {
    Shell shell = array_pop(&shells);
    Node *parent = shell.node, *child = parent;
    spend(parent->count * WORK_PER_ALLOCATION * 2);
    position = parent->start - ts_subtree_padding(shell.tree).bytes;
    for (uint32_t i = 0; i < parent->count; i++, position = child->end) {
      child = take_shell(child, ts_subtree_children(shell.tree)[i], position);
      parent->arity += parent->production && !(child->flags & NODE_EXTRA);
    }
    parent->last = child;
  }
  return root;
}

static Array(StackNode *) untaken;

static StackNode *below_extras(StackNode *entry) {
  while (entry->link_count == 1 && entry->links[0].subtree.ptr && ts_subtree_extra(entry->links[0].subtree)) {
    entry = entry->links[0].node, spend(1);
  }
  return entry;
}

static bool same_states(StackNode *a, StackNode *b) {
  for (;; a = a->links[0].node, b = b->links[0].node) {
    spend(WORK_PER_LEAN_STEP);
    a = below_extras(a), b = below_extras(b);
    if (a == b) return true;
    if (a->state != b->state || a->state == ERROR_STATE || a->link_count != 1 || b->link_count != 1) return false;
  }
}

// Two repairs often lead to the same states at nearly the same cost. The dearer
// will act just as the other does and lose, but the runtime keeps it for hundreds
// of tokens. Dropping it sooner can change how a later error is repaired, so the
// host says whether that is allowed.
//
// Returns whether every parse but the first is such an echo, and may be dropped.
static bool only_echoes(const Stack *stack) {
  const StackHead *head = array_front(&stack->heads);
  for (StackVersion i = 1; i < stack->heads.size; i++) {
    const StackHead *echo = array_get(&stack->heads, i);
    if (!drops_echoes || echo->status != StackStatusActive || echo->node->error_cost <= head->node->error_cost ||
        echo->node->position.bytes != furthest || head->node->position.bytes != furthest || !same_states(echo->node, head->node) ||
        !ts_subtree_external_scanner_state_eq(echo->last_external_token, head->last_external_token)) {
      return false;
    }
  }
  return true;
}

// Makes the borrower's stack the checkpoint, if it is one that the driver can continue.
static bool take_stack(uint32_t failure) {
  Stack *stack = borrower->stack;
  if (borrower->finished_tree.ptr || !only_echoes(stack)) return false;
  StackHead *head = array_front(&stack->heads);
  if (head->status != StackStatusActive || head->node->position.bytes <= failure) return false;
  // Until it has made progress the runtime refuses empty tokens, and it may still reuse the last.
  if (!ts_stack_has_advanced_since_error(stack, 0) || !ts_stack_node_count_since_error(stack, 0) ||
      borrower->token_cache.byte_index >= head->node->position.bytes) {
    return false;
  }
  Node *shared = checkpoint;
  array_clear(&untaken);
  for (StackNode *entry = head->node;; entry = entry->links[0].node) {
    while (shared->end > entry->position.bytes) shared = shared->below, spend(1);
    Node *candidate = shared;
    while (candidate && candidate->end == entry->position.bytes && candidate->twin != entry) candidate = candidate->below, spend(1);
    if (candidate && candidate->twin == entry) {
      shared = candidate;
      break;
    }
    if (entry->link_count != 1 || entry->state == ERROR_STATE) return false;
    spend(WORK_PER_LEAN_STEP);
    array_push(&untaken, entry);
  }
  while (stack->heads.size > 1) ts_stack_remove_version(stack, 1);
  while (untaken.size) {
    StackNode *entry = array_pop(&untaken);
    shared = take_subtree(shared, entry->links[0].subtree, shared->end);
    shared->state = entry->state;
    mirror(shared, entry);
  }
  checkpoint = shared;
  checkpoint_scanner = head->last_external_token.ptr ? take_scanner_state(head->last_external_token) : &initial_scanner_state;
  return true;
}

// Lets the stock runtime parse from the checkpoint. It returns true with a new
// checkpoint past the error, or false once the runtime has finished the file.
OUTLINE bool run_borrowed(void) {
  if (!borrower) {
    array_init(&unlent);
    array_init(&untaken);
    array_init(&shells);
    start_borrower(checkpoint);
  }
  lend_stack();
  Stack *stack = borrower->stack;
  uint32_t failure = furthest;
  furthest = checkpoint_furthest;
  lexed_position = UINT32_MAX;
  for (;;) {
    for (StackVersion i = 0; i < stack->heads.size; i++) {
      while (ts_stack_is_active(stack, i)) {
        ts_parser__advance(borrower, i, false);
        uint32_t position = ts_stack_position(stack, i).bytes;
        if (position > furthest || (i > 0 && position == furthest)) {
          furthest = position;
          break;
        }
      }
    }
    uint32_t least_cost = ts_parser__condense_stack(borrower);
    Subtree root = borrower->finished_tree;
    if (root.ptr && ts_subtree_error_cost(root) < least_cost) {
      finished = take_subtree(checkpoint, root, 0);
      return false;
    }
    if (!stack->heads.size) __builtin_trap();
    if (take_stack(failure)) return true;
  }
}
