/* Draw lists: the pieces that a lens sees, at their levels of detail, gathered into instanced
 * batches and put in the order in which they should be drawn. */
#pragma once

#include "client/render/contents.h"

typedef enum {
    PHASE_MOVING,  /* opaque, and nearest first, so that hidden pixels are never shaded */
    PHASE_SCENERY, /* likewise */
    PHASE_DECALS,  /* translucent and on the ground, lowest first */
    PHASE_GHOSTS,
    PHASE_GLASS, /* farthest first */
} Phase;

typedef struct {
    const Lens *lens;
    const Bounds *within; /* if not NULL, confines it further */
    Vec3 eye;             /* from which detail is judged, and toward which billboards turn */
    float detail;         /* divides distances for levels of detail; INFINITY keeps the best */
    float reach;          /* multiplies draw distances */
    int best_level;       /* nothing is drawn in more detail than this */
    bool everything;      /* whether the lens sees it or not */
    bool scenery, moving; /* which to take */
    bool without_followed, casters_only;
    unsigned skipped_kinds; /* a bit for each MaterialKind */
    double time_s;
    /* Optional: marks for an object by where it is, which keep it apart from those with others. */
    unsigned (*mark)(const Object *object, const void *context);
    const void *context;
} Gather;

enum { MARK_BITS = 4 };

typedef struct {
    const Piece *piece;
    const StageMaterial *material;
    Phase phase;
    unsigned marks;
    bool mirrored; /* by its transform */
    float distance_m;
    int first, count; /* instances */
    uint64_t order;
} Batch;

/* All zero is empty, and it can be filled again and again. */
typedef struct {
    ARRAY(Batch) batches;
    ARRAY(Instance) gathered, instances;
    ARRAY(Transform) pose;
    bool flipped;
} DrawList;

/* Only the list that was filled last can be drawn. */
void draw_list_fill(DrawList *list, const Stage *stage, const Gather *gather);
/* With the program and state that the caller has set; this sets which faces are culled. */
void draw_list_draw(const DrawList *list, Device *device, const Batch *batch, bool both_sides);
void draw_list_free(DrawList *list);
