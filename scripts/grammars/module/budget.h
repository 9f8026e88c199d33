// What one parse may use, and how it ends when that is spent.

enum { STATUS_OK, STATUS_BUDGET, STATUS_MEMORY };

// What the host reads after a call, even one that trapped.
static struct {
  uint32_t status;
  Flat *nodes;
  uint32_t count, has_error, lean;
} outcome;

// A unit of work is about the cost of lexing one character.
enum { WORK_PER_LEAN_STEP = 8, WORK_PER_ALLOCATION = 16, WORK_PER_STOCK_STEP = 128, WORK_PER_STOCK_CHARACTER = 4 };
static int64_t HOT work_left;

// There is no unwinding: the host reads the status and drops the instance.
OUTLINE _Noreturn void give_up(uint32_t status) {
  *(volatile uint32_t *)&outcome.status = status;
  __builtin_trap();
}

INLINE void spend(uint32_t work) {
  if (UNLIKELY((work_left -= work) < 0)) give_up(STATUS_BUDGET);
}
