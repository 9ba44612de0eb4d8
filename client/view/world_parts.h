/* The parts of the world, each built by a file of its own. Texture coordinates are in metres, for
 * materials to scale, except where an image must fit its surface. */
#pragma once

#include "client/view/world_batch.h"
#include "common/track/track.h"

/* The samples at which the road's meshes have a cross-section: few on straights, more in bends.
 * The first is 0 and the last is the track's sample count. */
typedef ARRAY(int) Ribs;

Ribs world_choose_ribs(const Track *track);

/* Whether the road from this rib to the next is a bridge's deck. */
static inline bool rib_starts_deck(const Track *track, const Ribs *ribs, int rib) {
    return track->samples[ribs->items[rib]].bridge || track->samples[ribs->items[rib + 1]].bridge;
}

/* Where a sample's run-off meets the terrain. */
Vec3 world_runoff_limit(const Track *track, int sample, int side);

/* Road, lines, kerbs and run-off. */
void world_build_road(Batch *batch, const Track *track, const Ribs *ribs);
/* The start line and the grid's boxes. */
void world_build_markings(Batch *batch, const Track *track);
void world_build_barriers(Batch *batch, const Track *track);
/* What holds the decks up. */
void world_build_bridges(Batch *batch, const Track *track, const Ribs *ribs);
/* The land from the run-off to the horizon, and its water. It is drawn coarser than the height map,
 * so each prop's entry in `footings_m` gets the height at which to stand that prop. */
void world_build_terrain(Batch *batch, const Track *track, const Ribs *ribs, float *footings_m);
/* All of those. */
void world_build_meshes(const Track *track, float *footings_m, BatchVisitor *visit, void *context);

/* The props, and the light of those that are lamps. `looks` is the world's scene. */
void world_place_props(Stage *stage, const Track *track, const float *footings_m,
                       const Scene *looks, bool dark);

static inline Rgba world_grey(float level) {
    return rgba_from((Vec3){level, level, level}, 1);
}
