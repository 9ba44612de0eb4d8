#include "common/base/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/bytes.h"
#include "common/base/memory.h"

Path path_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= (int)sizeof path.text)
        path.text[0] = 0;
    va_end(arguments);
    return path;
}

Path path_join(const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0])
        return path_format("%s", name);
    bool needs_slash = name[0] && folder[strlen(folder) - 1] != '/';
    return path_format("%s%s%s", folder, needs_slash ? "/" : "", name);
}

Path path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? path_format("%.*s", slash == path ? 1 : (int)(slash - path), path)
                 : path_format(".");
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Path path_stem(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return path_format("%.*s", (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)),
                       name);
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length > tail && strcasecmp(path + length - tail, extension) == 0;
}

Path path_absolute(const char *path) {
    Path here = {""}, result = {"/"};
    if (path[0] != '/' && !getcwd(here.text, sizeof here.text))
        return path_format("%s", path);
    Path whole = path_join(here.text, path);
    if (!whole.text[0])
        return whole;
    char *rest = whole.text;
    for (const char *part; (part = strsep(&rest, "/"));) {
        if (strcmp(part, "..") == 0)
            result = path_folder(result.text);
        else if (part[0] && strcmp(part, ".") != 0)
            result = path_join(result.text, part);
    }
    return result;
}

Path path_relative(const char *folder, const char *path) {
    Path from = path_absolute(folder), to = path_absolute(path), up = {""};
    while (from.text[0] == '/' && from.text[1]) {
        size_t length = strlen(from.text);
        if (strncmp(from.text, to.text, length) == 0 && to.text[length] == '/')
            return path_join(up.text, to.text + length + 1);
        from = path_folder(from.text);
        up = path_join(up.text, "..");
    }
    return path_join(up.text, to.text + (to.text[0] == '/'));
}

bool path_is_confined(const char *path) {
    if (path[0] == '/' || path[0] == '\\')
        return false;
    for (const char *part = path; *part; part += strspn(part, "/\\")) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && part[0] == '.' && part[1] == '.')
            return false;
        part += length;
    }
    return true;
}

/* Steps into `name`, spelt as given if that exists and otherwise in any letter case. */
static bool enter(Path *path, const char *name) {
    Path exact = path_join(path->text, name);
    if (access(exact.text, F_OK) == 0) {
        *path = exact;
        return true;
    }
    DIR *folder = opendir(path->text);
    if (!folder)
        return false;
    const struct dirent *entry = readdir(folder);
    while (entry && strcasecmp(entry->d_name, name) != 0)
        entry = readdir(folder);
    bool found = entry != NULL;
    if (found)
        *path = path_join(path->text, entry->d_name);
    closedir(folder);
    return found;
}

bool path_find(const char *folder, const char *name, Path *found) {
    Path parts = path_format("%s", name), path = path_format("%s", name[0] == '/' ? "/" : folder);
    char *rest = parts.text;
    for (const char *part; (part = strsep(&rest, "/\\"));)
        if (part[0] && strcmp(part, ".") != 0 && !enter(&path, part))
            return false;
    struct stat status;
    if (stat(path.text, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *found = path;
    return true;
}

Path path_assets(void) {
    Path program = {""};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0)
        return program;
    return path_join(path_folder(path_folder(program.text).text).text, "share/chicane");
}

static Path user_path(const char *variable, const char *under_home, const char *name) {
    const char *root = getenv(variable), *home = getenv("HOME");
    Path folder = root && root[0] == '/'
                      ? path_format("%s/chicane", root)
                      : path_format("%s/%s/chicane", home ? home : ".", under_home);
    return path_join(folder.text, name);
}

Path path_config(const char *name) {
    return user_path("XDG_CONFIG_HOME", ".config", name);
}

Path path_data(const char *name) {
    return user_path("XDG_DATA_HOME", ".local/share", name);
}

bool path_find_content(const char *name, const char *opened_folder, Path *found) {
    return (opened_folder && path_find(opened_folder, name, found)) ||
           path_find(path_data("").text, name, found) || path_find(path_assets().text, name, found);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void path_each_named(const char *kind, void (*visit)(const char *name, void *context),
                     void *context) {
    const Path folders[] = {path_data(kind), path_join(path_assets().text, kind)};
    ARRAY(const char *) names = {0};
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(folders); i++) {
        DIR *folder = opendir(folders[i].text);
        if (!folder)
            continue;
        for (const struct dirent *entry; (entry = readdir(folder));)
            if (entry->d_name[0] != '.' && path_has_extension(entry->d_name, ".scene"))
                *ARRAY_PUSH(names) =
                    arena_text(&arena, entry->d_name, strlen(entry->d_name) - strlen(".scene"));
        closedir(folder);
    }
    if (names.count)
        qsort(names.items, (size_t)names.count, sizeof *names.items, compare_names);
    for (int i = 0; i < names.count; i++)
        if (i == 0 || strcmp(names.items[i], names.items[i - 1]) != 0)
            visit(names.items[i], context);
    free(names.items);
    arena_free(&arena);
}

static void list_name(const char *name, void *context) {
    Buffer *list = context;
    buffer_printf(list, "%s%s", list->size ? ", " : "", name);
}

bool path_find_named(const char *kind, const char *name, Path *found, Error *error) {
    if (strpbrk(name, "/.")) {
        *found = path_format("%s", name);
        return access(name, R_OK) == 0 || error_set(error, "%s: %s", name, strerror(errno));
    }
    if (path_find_content(path_format("%s/%s.scene", kind, name).text, NULL, found))
        return true;
    Buffer list = {0};
    path_each_named(kind, list_name, &list);
    error_format(error, "\"%s\" is not one of the %s (%s); give one of those, or a file", name,
                 kind, buffer_text(&list));
    buffer_free(&list);
    return false;
}
