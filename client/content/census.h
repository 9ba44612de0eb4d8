/* A look at a model's file before assimp has it. assimp copies whatever is shared, recurses through
 * nodes and allocates what a file claims, so a few kilobytes could take all memory or the stack.
 * Each format's census lists the nodes here, and census_file then walks them as assimp would. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/base/name_map.h"

typedef struct CensusNode {
    const char *name;
    ARRAY(struct CensusNode *) children;
    int meshes;
    bool is_child, is_walked, is_open;
} CensusNode;

typedef struct {
    NameMap by_name;
    ARRAY(CensusNode *) nodes;
    int links;
    int64_t parts; /* walked so far */
    Arena arena;
} Census;

/* The node of that name, which is added if it is new. */
CensusNode *census_node(Census *census, const char *name);

/* Makes one node a child of another. False once there are too many. */
bool census_link(Census *census, CensusNode *parent, CensusNode *child, Error *error);

/* Refuses nesting past the limit. */
bool census_check_depth(int depth, Error *error);

/* One for each format. The file's bytes are followed by a terminator. */
typedef bool CensusFormat(Census *census, Bytes file, Error *error);
CensusFormat census_gltf, census_ase, census_3ds, census_obj;

/* Refuses a file whose nodes form a cycle, or are too deep or too many. */
bool census_file(CensusFormat *format, Buffer *file, Error *error);
