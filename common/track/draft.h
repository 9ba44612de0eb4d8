/* A track while it is being built, and the stages of building it in their order. Each stage reads
 * what the earlier ones left. For this folder only. */
#pragma once

#include "common/track/index.h"

/* Sample indices here rise from `first` to `last`, and so may pass the end of the lap. */
typedef struct {
    int first, last;   /* of the whole bend */
    int turn_in, exit; /* of its tight part */
    int apex;          /* where half of the turning is done */
    Side inside;
    float radius_m;                  /* the least */
    float approach_mps, slowest_mps; /* of a typical car */
} Corner;

typedef struct {
    const TrackSpec *spec;
    Track *track;
    ARRAY(Corner) corners;
} Draft;

static inline bool corner_needs_braking(const Corner *corner) {
    return corner->approach_mps > corner->slowest_mps + 12;
}

/* The sample with any index, taken round the lap, to change. */
static inline RoadSample *draft_sample(Draft *draft, int index) {
    return &draft->track->samples[track_sample(draft->track, index) - draft->track->samples];
}

/* How many samples cover a length. */
static inline int samples_in(float length_m) {
    return round_to_int(length_m / SAMPLE_SPACING_M);
}

/* Whether a sample is on the stretch by the start line where the pits and main stands go. */
static inline bool draft_is_by_pits(const Draft *draft, int index) {
    const RoadSample *sample = track_sample(draft->track, index);
    int apart = samples_apart(draft->track, 0, (int)(sample - draft->track->samples));
    return draft->spec->dressing && apart <= samples_in(110) &&
           fabsf(sample->curvature) < 1.0f / 250;
}

/* Samples with positions, banking and edges, on a smooth closed line through the points. */
bool centre_line_build(Draft *draft, const TrackPoint *points, int count, Error *error);

/* Marks the spec's bridges, and parts the road into two levels wherever it crosses itself. */
bool bridges_build(Draft *draft, Error *error);

/* Whether one of two samples is a bridge with room for the other to pass under it. */
bool bridge_separates(const RoadSample *a, const RoadSample *b);

/* Bends that turn far enough to count. */
void draft_find_corners(Draft *draft);

/* Kerbs and run-off, narrowed (with the road, if need be) so that no two stretches overlap. */
bool roadside_build(Draft *draft, Error *error);

/* The height map. `base` is the spec's own, or NULL. */
bool landscape_build(Draft *draft, const Terrain *base, Error *error);

/* Narrows the road wherever its run-off would otherwise be a step up or down to the terrain. */
void roadside_ease_banks(Draft *draft);

/* Chooses the gates' samples, and the sectors. */
bool gates_choose(Draft *draft, Error *error);

/* Inside a corner of up to this radius, the barrier may cut across from this far before the apex to
 * as far after it. */
#define BARRIER_CUT_RADIUS_M 60.0f
#define BARRIER_CUT_M 26.0f

void barriers_build(Draft *draft);

/* The scene's colliders and landmarks, TV cameras, and automatic scenery. */
bool scenery_build(Draft *draft, const Scene *scene, Error *error);
