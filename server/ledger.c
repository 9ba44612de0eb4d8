#include "server/ledger.h"

#include <errno.h>
#include <string.h>

#include "common/base/file.h"

enum { LINE_BYTES = 1 << 16 };

bool ledger_read(const char *path, void (*visit)(const json_t *line, void *context), void *context,
                 Error *error) {
    FILE *file = fopen(path, "re");
    if (!file)
        return errno == ENOENT || error_set(error, "%s: %s", path, strerror(errno));
    char text[LINE_BYTES];
    while (fgets(text, sizeof text, file)) {
        const char *start = strchr(text, '{'); /* an editor may have left a byte-order mark */
        json_t *line = start ? json_loads(start, 0, NULL) : NULL;
        if (line)
            visit(line, context);
        json_decref(line);
    }
    bool ok = !ferror(file) || error_set(error, "%s: %s", path, strerror(errno));
    fclose(file);
    return ok;
}

bool ledger_append(const char *path, const json_t *line, Error *error) {
    if (!path[0])
        return true;
    if (!file_make_folder(path_folder(path).text, error))
        return false;
    FILE *file = fopen(path, "a+e");
    if (!file)
        return error_set(error, "%s: %s", path, strerror(errno));
    bool torn = fseek(file, -1, SEEK_END) == 0 && fgetc(file) != '\n';
    fseek(file, 0, SEEK_END);
    bool ok = fputs(torn ? "\n" : "", file) >= 0 && json_dumpf(line, file, JSON_COMPACT) == 0 &&
              fputc('\n', file) >= 0;
    return (fclose(file) == 0 && ok) || error_set(error, "%s: %s", path, strerror(errno));
}
