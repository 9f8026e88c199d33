// Stock tree-sitter with one grammar, as a native program: the benchmark's
// baseline. It reads NUL-terminated paths from standard input, and for each
// writes a Result and then the flat tree's nodes. With an argument it only
// parses, and writes no nodes.

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <tree_sitter/api.h>

#include <flat.h>
#include <reference.h>

const TSLanguage *ENTRY_POINT(void);

typedef struct {
  int64_t parse_ns, flatten_ns; // CPU time; parsing includes freeing the tree
  uint32_t has_error, count;
} Result;

static int64_t cpu_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1000000000ll + now.tv_nsec;
}

static char *read_file(const char *path, size_t *length) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END)) return NULL;
  *length = ftell(file);
  rewind(file);
  char *text = malloc(*length + 1);
  return fread(text, 1, *length, file) == *length && !fclose(file) ? text : NULL;
}

int main(int argc, char **argv) {
  setlocale(LC_CTYPE, "C.UTF-8"); // scanners classify characters as the modules' C library does
  TSParser *parser = ts_parser_new();
  if (!ts_parser_set_language(parser, ENTRY_POINT())) return 1;
  char *path = NULL;
  for (size_t capacity = 0, length; getdelim(&path, &capacity, 0, stdin) > 0;) {
    char *text = read_file(path, &length);
    if (!text) return perror(path), 1;

    int64_t began = cpu_ns();
    TSTree *tree = ts_parser_parse_string(parser, NULL, text, length);
    int64_t parsed = cpu_ns();
    TSNode root = ts_tree_root_node(tree);
    Result result = {.has_error = ts_node_has_error(root), .count = argc > 1 ? 0 : ts_node_descendant_count(root)};
    Flat *nodes = malloc(result.count * sizeof *nodes);
    if (result.count) reference_flatten(root, nodes);
    result.flatten_ns = cpu_ns() - parsed;
    ts_tree_delete(tree);
    result.parse_ns = cpu_ns() - began - result.flatten_ns;

    fwrite(&result, sizeof result, 1, stdout);
    fwrite(nodes, sizeof *nodes, result.count, stdout);
    fflush(stdout);
    free(nodes);
    free(text);
  }
  return 0;
}
