/* What every test includes: cmocka, and a few checks of our own. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "common/base/path.h"

/* The exit status with which a whole test program says that it cannot run here. */
enum { EXIT_SKIPPED = 77 };

/* Defines a test; list it in main with cmocka_unit_test. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails the test with a message, and tells the analyser that nothing follows. */
_Noreturn void test_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);

#define require(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "%s", #condition))
/* For a call that reports through `error`, an Error. */
#define assert_ok(call, error)                                                                     \
    ((call) ? (void)0 : test_fail(__FILE__, __LINE__, "%s", (error).text))
#define assert_near(value, expected, tolerance)                                                    \
    test_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)

void test_near(double value, double expected, double tolerance, const char *what, const char *file,
               int line);
void test_contains(const char *text, const char *part, const char *file, int line);

/* `name` in this program's scratch folder, which is removed at exit. The first call also points
 * XDG_CONFIG_HOME and XDG_DATA_HOME there. */
Path test_path(const char *name);

/* Writes a file there, with the folders above it. */
Path test_write(const char *name, const char *text);

/* `name` in the shared material beside the checkout. Where it is absent, says so and gives false.
 */
bool test_shared(const char *name, Path *path);
