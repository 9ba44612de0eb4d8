/* Linked into every sanitized program, so that only our own leaks are reported. */
#include <dlfcn.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer looks for these names
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);
// NOLINTEND(bugprone-reserved-identifier)

/* A graphics driver's globals would vanish with it, and all that they hold would look leaked. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

/* SDL leaves its D-Bus connection to the end of the process. */
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so";
}

/* The interceptor takes thread-local storage at certain addresses for an older glibc's, and the
 * search for leaks then crashes. That storage is searched without it too. */
const char *__lsan_default_options(void) {
    return "print_suppressions=0:intercept_tls_get_addr=0";
}
