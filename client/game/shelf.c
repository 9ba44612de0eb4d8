#include "client/game/shelf.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

#include "common/base/clock.h"

#define SEARCH_S_PER_FRAME 0.008

static int newest_first(const void *a, const void *b) {
    const ShelfEntry *first = a, *second = b;
    if (first->modified_s != second->modified_s)
        return first->modified_s > second->modified_s ? -1 : 1;
    return strcmp(second->name, first->name);
}

Shelf shelf_open(const char *folder) {
    Shelf shelf = {folder[0] ? path_format("%s", folder) : path_data("recordings")};
    DIR *listing = opendir(shelf.folder.text);
    if (!listing)
        return shelf;
    struct stat status;
    for (struct dirent *file; (file = readdir(listing));)
        if (path_has_extension(file->d_name, ".chr") &&
            fstatat(dirfd(listing), file->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            *ARRAY_PUSH(shelf.entries) = (ShelfEntry){
                arena_text(&shelf.arena, file->d_name, strlen(file->d_name)), status.st_mtime};
    closedir(listing);
    if (shelf.entries.count)
        qsort(shelf.entries.items, (size_t)shelf.entries.count, sizeof(ShelfEntry), newest_first);
    return shelf;
}

void shelf_free(Shelf *shelf) {
    free(shelf->entries.items);
    arena_free(&shelf->arena);
}

Path shelf_path(const Shelf *shelf, int index) {
    return path_join(shelf->folder.text, shelf->entries.items[index].name);
}

const RecordingSummary *shelf_summary(Shelf *shelf, int index) {
    ShelfEntry *entry = &shelf->entries.items[index];
    Error error;
    if (!entry->summarised)
        entry->readable =
            recording_summarise(shelf_path(shelf, index).text, &entry->summary, &error);
    entry->summarised = true;
    return entry->readable ? &entry->summary : NULL;
}

bool shelf_search(Shelf *shelf, ShelfSearch *search, ShelfTest *test, const void *context) {
    double until_s = clock_now_s() + SEARCH_S_PER_FRAME;
    for (; search->searched < shelf->entries.count && clock_now_s() < until_s; search->searched++)
        if (test(shelf, search->searched, context))
            *ARRAY_PUSH(search->found) = search->searched;
    return search->searched == shelf->entries.count;
}

/* Without case or accents; NULL if it is not UTF-8. The caller frees it. */
static char *folded(const char *text) {
    utf8proc_uint8_t *out = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &out,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    return (char *)out;
}

bool shelf_mentions(Shelf *shelf, int index, const void *words) {
    if (!*(const char *)words)
        return true;
    const RecordingSummary *summary = shelf_summary(shelf, index);
    Path facts = summary ? path_format("%s %s %s", summary->provenance.track,
                                       shelf_date(summary).text, summary->winner)
                         : (Path){""};
    char *wanted = folded(words), *known = folded(facts.text);
    char *name = folded(shelf->entries.items[index].name), *rest = NULL;
    bool all = wanted != NULL;
    for (char *word = all ? strtok_r(wanted, " ", &rest) : NULL; word;
         word = strtok_r(NULL, " ", &rest))
        all &= (known && strstr(known, word)) || (name && strstr(name, word));
    free(wanted);
    free(known);
    free(name);
    return all;
}
