/* A load in progress: parse.c reads the text of one file, and load.c joins files into a scene. For
 * those two alone. */
#pragma once

#include <sys/stat.h>

#include "common/base/name_map.h"
#include "common/scene/lexer.h"
#include "common/scene/store.h"

/* A name that is looked up once everything is read, so that it may come before its entity. */
typedef struct {
    char *name; /* the property's own value, which starts out with its file's prefix */
    size_t prefix_length;
    const EntityType *type;
    const char *file;
    TextPlace place;
} Reference;

typedef struct {
    Scene *scene;
    bool packed;
    size_t total_bytes;
    ARRAY(Reference) references;
    Error *error;
} Load;

/* One file of a load. */
typedef struct Source {
    Load *load;
    const struct Source *parent;
    const Entity *group; /* that named this file, or NULL */
    int depth;
    struct stat status; /* all zero if its text came from no file */
    const char *path;
    const char *prefix; /* of its entities' names: "" or "GROUP/" */
    NameMap files;      /* what source_find_file has answered */
    Lexer lexer;
    bool keeps_comments; /* only a scene's own file is ever saved */
    Buffer comments;     /* that wait for something to stand above */
    Entity *entity;      /* being read */
} Source;

/* Reads the statements of `text` into the scene. */
bool parse_source(Source *source, Bytes text);

/* A copy that lasts as long as the scene. */
const char *source_keep(const Source *source, const char *text);

/* The absolute path of the file that `name` leads to from the source's folder; or `name`, if there
 * is none. */
const char *source_find_file(Source *source, const char *name);

/* Loads the File of a group that the source has just defined, and adds its entities to the group's
 * members. */
bool source_load_group(const Source *source, Entity *group);
