/* What a track works out for itself from the parts that are stored. For this folder only. */
#pragma once

#include "common/track/cell_grid.h"
#include "common/track/track.h"

enum {
    TRACK_MIN_LENGTH_M = 320, /* room for the grid */
    TRACK_MAX_GATES = 1024,
    TRACK_MAX_CAMERAS = 1024,
    TRACK_MAX_PROPS = 100000,
};

#define SAMPLE_SPACING_M 2.0f

typedef struct TrackIndex {
    CellGrid road;      /* samples */
    CellGrid obstacles; /* barriers, then colliders */
    Buffer stored;      /* the packed track before compression */
} TrackIndex;

/* A track with nothing in it, for track_free. */
Track *track_allocate(void);

/* From the samples' positions: directions, grades, curvature, and the repeated last sample. */
void road_derive(Track *track);

/* From where the run-off is gravel, each side's `gravel_m`. */
void road_shape_traps(Track *track);

/* Makes the index of samples, which track_locate and track_ground need. */
bool road_index(Track *track, Error *error);

/* The samples that may lie within `radius_m` of a place. */
static inline CellSearch road_search(const Track *track, Vec2 centre, float radius_m) {
    return cell_search(&track->index->road, box2_around(centre, radius_m));
}

/* How many samples apart two are, the shorter way round. */
static inline int samples_apart(const Track *track, int a, int b) {
    int apart = abs(a - b);
    return mini(apart, track->sample_count - apart);
}

/* The height map's height, and its rise for each metre east and north. */
float terrain_slope(const Terrain *terrain, Vec2 position, Vec2 *slope);

/* From each gate's sample, the rest of it; and the grid. Fails if the grid does not fit. */
bool gates_derive(Track *track, Error *error);

/* Stands piers under the bridges, wherever they are clear of the road below. */
void piers_derive(Track *track);

/* Adds the props' and piers' colliders, indexes the obstacles and fills in each `clear_m`. */
bool obstacles_index(Track *track, Error *error);

/* Checks that a track's stored parts fit together, and works out all the rest from them. */
bool track_complete(Track *track, Error *error);

/* Appends a track's stored parts, rounded. Its colliders must not yet include the props'. */
void track_store(const Track *track, const Scene *scene, Buffer *out);

/* Makes a track of them, taking over the buffer. NULL if they are not valid. */
Track *track_restore(Buffer stored, Error *error);
