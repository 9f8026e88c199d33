// Parses that reach the same state at the same place share one stack entry, and
// the choice between them waits for the reduction that pops it. Which links are
// kept, and the order in which they are met, decide ties; so the limits and the
// order here are the stock runtime's.

struct Links {
  uint32_t count;
  Node *nodes[MAX_LINK_COUNT]; // each is a subtree and the entry below it
};

// The last place where there was one parse, with no merged entry on its stack.
static Node *HOT checkpoint;
static const ScannerState *HOT checkpoint_scanner;
static uint32_t HOT checkpoint_furthest;

static uint32_t HOT declined; // the driver cannot be sure of the stock runtime's choice
static uint32_t HOT forked;   // an entry was merged since the checkpoint

INLINE uint32_t link_count(const Node *entry) { return entry->flags & NODE_FORKED ? entry->links->count : entry->below != NULL; }
INLINE Node *link_at(Node *entry, uint32_t i) { return entry->flags & NODE_FORKED ? entry->links->nodes[i] : entry; }

static Links *links_to_change(Node *entry) {
  if (entry <= checkpoint) declined = true;
  if (!(entry->flags & NODE_FORKED)) {
    entry->links = heap_take(sizeof(Links));
    entry->links->count = 1;
    entry->links->nodes[0] = entry;
    entry->flags = (entry->flags & ~(NODE_IN_STOCK | NODE_MIRRORED)) | NODE_FORKED;
    forked = true;
  }
  return entry->links;
}

INLINE const ScannerState *scanned_by(const Node *node) { return !node->count && node->scanned ? node->scanned : &initial_scanner_state; }

// Whether two subtrees that end at the same place look alike from outside.
INLINE bool look_alike(const Node *a, const Node *b) {
  if (a->symbol != b->symbol) return false;
  if (a->flags & b->flags & NODE_HAS_ERROR) return true;
  return a->start == b->start && a->below->end == b->below->end && a->count == b->count &&
         !((a->flags ^ b->flags) & NODE_EXTRA) && same_scanner_state(scanned_by(a), scanned_by(b));
}

enum { MAX_MERGE_DEPTH = 256 };

// Makes entry reachable in every way that other is.
static void merge_entries(Node *entry, Node *other, uint32_t depth) {
  if (depth > MAX_MERGE_DEPTH) {
    declined = true;
    return;
  }
  for (uint32_t k = 0; k < link_count(other); k++) {
    spend(WORK_PER_LEAN_STEP);
    Node *link = link_at(other, k), *below = link->below;
    if (below == entry) continue;
    uint32_t i = 0, count = link_count(entry);
    for (; i < count; i++) {
      Node *known = link_at(entry, i);
      if (!look_alike(known, link)) continue;
      if (known->below == below) {
        if (link->precedence > known->precedence) {
          links_to_change(entry)->nodes[i] = link;
          entry->total = below->total + link->precedence;
        }
        goto next_link;
      }
      if (known->below->state == below->state && known->below->end == below->end) {
        merge_entries(known->below, below, depth + 1);
        break;
      }
    }
    if (i == MAX_LINK_COUNT) continue;
    if (i == count) {
      Links *links = links_to_change(entry);
      links->nodes[links->count++] = link;
    }
    if (below->total + link->precedence > entry->total) entry->total = below->total + link->precedence;
  next_link:;
  }
}

// The subtrees met on the way down a stack, the lowest first.
typedef struct Trail {
  Node *link;
  const struct Trail *next;
} Trail;

// One way to pop a stack: the entry that it uncovers, and a stack without merged
// entries from there up.
typedef struct {
  Node *base, *top;
} Way;

static Array(Way) ways;

// Ways that uncover the same entry stay together, in the order found.
static void add_way(Node *base, const Trail *trail) {
  Node *top = base;
  for (; trail; trail = trail->next) top = trail->link->below == top ? trail->link : copy_onto(top, trail->link, trail->link->state);
  uint32_t at = ways.size;
  while (at > 0 && ways.contents[at - 1].base != base) at--;
  Way way = {base, top};
  array_insert(&ways, at ? at : ways.size, way);
}

enum { POP_ALL = UINT32_MAX };

// Fills ways with every way to pop arity subtrees, breadth first.
OUTLINE void find_ways(Node *top, uint32_t arity) {
  static struct Walk {
    Node *at;
    const Trail *trail;
    uint32_t popped;
  } walks[MAX_ITERATOR_COUNT];
  uint32_t count = 1;
  walks[0] = (struct Walk){top};
  array_clear(&ways);
  while (count > 0) {
    for (uint32_t i = 0, round = count; i < round; i++) {
      struct Walk walk = walks[i];
      uint32_t links = link_count(walk.at);
      if (walk.popped == arity || !links) {
        if (walk.popped == arity || arity == POP_ALL) add_way(walk.at, walk.trail);
        count--, round--;
        for (uint32_t k = i--; k < count; k++) walks[k] = walks[k + 1];
        continue;
      }
      for (uint32_t k = 0; k < links && (!k || count < MAX_ITERATOR_COUNT); k++) {
        spend(WORK_PER_LEAN_STEP);
        Trail *trail = heap_take(sizeof *trail);
        *trail = (Trail){link_at(walk.at, k), walk.trail};
        walks[k ? count++ : i] = (struct Walk){trail->link->below, trail, walk.popped + !(trail->link->flags & NODE_EXTRA)};
      }
    }
  }
}

static NodeList pending;

// Whether the stock runtime would replace a subtree by a rival for the same text:
// by errors, then by dynamic precedence, then by the first difference in pre-order.
OUTLINE bool prefers(Node *rival, Node *holder) {
  if ((rival->flags ^ holder->flags) & NODE_HAS_ERROR) return holder->flags & NODE_HAS_ERROR;
  if (rival->precedence != holder->precedence) return rival->precedence > holder->precedence;
  if (holder->flags & NODE_HAS_ERROR) return true;
  for (array_clear(&pending);; rival = array_pop(&pending), holder = array_pop(&pending)) {
    if (rival->symbol != holder->symbol) return rival->symbol < holder->symbol;
    if (rival->count != holder->count) return rival->count < holder->count;
    if (rival->last != holder->last) {
      spend(rival->count * WORK_PER_LEAN_STEP);
      Node *a = rival->last, *b = holder->last;
      for (uint32_t i = rival->count; i > 0; i--, a = a->below, b = b->below) {
        array_push(&pending, b);
        array_push(&pending, a);
      }
    }
    if (!pending.size) return false;
  }
}
