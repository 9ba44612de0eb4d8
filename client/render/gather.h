/* Finds the pieces that a lens sees, at their levels of detail, and where each one is. */
#pragma once

#include "client/render/contents.h"

typedef enum {
    PHASE_MOVING,  /* opaque, and nearest first, so that hidden pixels are never shaded */
    PHASE_SCENERY, /* likewise */
    PHASE_DECALS,  /* translucent and on the ground, lowest first */
    PHASE_FADING,  /* opaque things on their way into view or out of it */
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
    bool fades;           /* things fade in and out, which takes blending */
    bool divides;         /* near pieces of the world go by their spans: fewer pixels, more calls */
    bool without_followed, casters_only;
    unsigned skipped_kinds; /* a bit for each MaterialKind */
    double time_s;
    /* Optional: four bits of marks for an object, or the part of it that has these bounds, which
     * keep it apart from those with others. */
    unsigned (*mark)(const Object *object, Bounds bounds, const void *context);
    const void *context;
} Gather;

/* Copies of a piece that are drawn alike. */
typedef struct {
    int piece_id;
    StoredMesh mesh; /* the piece's, or a part of that */
    const StageMaterial *material;
    Phase phase;
    unsigned marks;
    bool mirrored; /* by its transform */
    bool moves;
    float distance_m;
    int first, count; /* instances, once it is in a draw list */
} Batch;

/* All zero is empty, and it can be filled again and again. */
typedef struct {
    ARRAY(Batch) batches;
    ARRAY(Instance) instances; /* one for each of those */
    ARRAY(Transform) pose;     /* room to work in */
} Gathered;

void gather_pieces(Gathered *gathered, const Stage *stage, const Gather *gather);
void gathered_free(Gathered *gathered);
