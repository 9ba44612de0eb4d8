#include "tests/support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/file.h"

static Path scratch;
static pid_t scratch_owner;

void test_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _fail(file, line);
    abort();
}

void test_near(double value, double expected, double tolerance, const char *what, const char *file,
               int line) {
    if (!(fabs(value - expected) <= tolerance))
        test_fail(file, line, "%s is %.9g, not within %g of %.9g", what, value, tolerance,
                  expected);
}

void test_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part))
        test_fail(file, line, "\"%s\" is not in \"%s\"", part, text);
}

static int remove_entry(const char *path, const struct stat *status, int flag, struct FTW *walk) {
    (void)status, (void)flag, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    if (getpid() == scratch_owner)
        nftw(scratch.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

Path test_path(const char *name) {
    if (!scratch.text[0]) {
        scratch = path_format("%s/chicane-test-XXXXXX", P_tmpdir);
        require(mkdtemp(scratch.text));
        scratch_owner = getpid();
        atexit(remove_scratch);
        setenv("XDG_CONFIG_HOME", path_join(scratch.text, "config").text, 1);
        setenv("XDG_DATA_HOME", path_join(scratch.text, "data").text, 1);
        unsetenv("USER"); /* it would name the player, perhaps as a test names another */
    }
    return path_join(scratch.text, name);
}

Path test_write(const char *name, const char *text) {
    Path path = test_path(name);
    Error error;
    assert_ok(file_make_folder(path_folder(path.text).text, &error), error);
    FILE *file = fopen(path.text, "wb");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return path;
}

bool test_shared(const char *name, Path *path) {
    *path = path_format("%s/../shared/%s", CHICANE_SOURCE_DIR, name);
    if (access(path->text, R_OK) == 0)
        return true;
    printf("skipped: ../shared/%s is absent\n", name);
    return false;
}
