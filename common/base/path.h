/* Paths, and the folders in which the programs keep things. */
#pragma once

#include <stdbool.h>

#include "common/base/error.h"

/* A path by value. One that would not fit is empty, and so names no file. */
typedef struct {
    char text[4096];
} Path;

Path path_format(const char *format, ...) PRINTF_LIKE(1);
/* `name` inside `folder`, or `name` itself if it is absolute. */
Path path_join(const char *folder, const char *name);
/* All but the last part; "." for a bare name. */
Path path_folder(const char *path);
/* The last part, pointing into `path`. */
const char *path_name(const char *path);
/* The last part without its extension. */
Path path_stem(const char *path);
/* Whether it ends in `extension` (".csv"), in any letter case. */
bool path_has_extension(const char *path, const char *extension);
/* From the root, with no "." or ".." parts. Links are not followed. */
Path path_absolute(const char *path);
/* The way from `folder` to `path`, with ".." where needed. */
Path path_relative(const char *folder, const char *path);
/* Whether it is relative and has no ".." part, with either kind of slash. */
bool path_is_confined(const char *path);

/* Finds `name` from `folder` whatever its letter case or slash direction. However a file is
 * spelt, short of "..", it is found under one path. */
bool path_find(const char *folder, const char *name, Path *found);

/* The installed assets: share/chicane beside the running program's folder. */
Path path_assets(void);
/* `name` under $XDG_CONFIG_HOME/chicane, and under $XDG_DATA_HOME/chicane. */
Path path_config(const char *name);
Path path_data(const char *name);

/* Finds a file that a scene names: in `opened_folder` (may be NULL), the user's content, then the
 * installed assets. An absolute name, which only a local scene can hold, is taken as it is. */
bool path_find_content(const char *name, const char *opened_folder, Path *found);

/* Finds a track or a car, given as a file or as the name of a scene in the content folder `kind`
 * ("tracks", "cars"). The error lists the names that exist. */
bool path_find_named(const char *kind, const char *name, Path *found, Error *error);

/* Calls `visit` with each such name once, in alphabetical order. */
void path_each_named(const char *kind, void (*visit)(const char *name, void *context),
                     void *context);
