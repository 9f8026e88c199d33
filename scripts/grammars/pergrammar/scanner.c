// A grammar's external scanner.

#include <scanner.c>
