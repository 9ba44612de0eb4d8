/* Under a bridge's road: its girder, and piers wherever they stand clear of the road below. */
#include "client/view/world_parts.h"

#define GIRDER_M 1.5f
#define PIER_GAP_M 22.0f
#define OVERHANG_M 0.42f /* to carry the wall */

enum { PROFILE_POINTS = 8 };

/* The girder's outline, from the right edge of the deck down, across and up to the left. */
static void girder_profile(const Track *track, int index, Vec3 profile[PROFILE_POINTS]) {
    const RoadSample *sample = &track->samples[index];
    for (int side = 0; side < SIDE_COUNT; side++) {
        Vec3 edge = world_runoff_limit(track, index, side);
        Vec3 outer = vec3_add(
            edge, vec3_from_xy(
                      vec2_scale(vec2_left(sample->direction), side_sign(side) * OVERHANG_M), 0));
        Vec3 points[] = {edge, outer, outer, vec3_lerp(sample->position, edge, 0.6f)};
        points[2].z -= 0.7f;
        points[3].z -= GIRDER_M;
        for (int i = 0; i < COUNT_OF(points); i++)
            profile[side == SIDE_RIGHT ? i : PROFILE_POINTS - 1 - i] = points[i];
    }
}

static void add_girder(Batch *batch, const Track *track, int from, int to) {
    Vec3 near[PROFILE_POINTS], far[PROFILE_POINTS];
    girder_profile(track, from, near);
    girder_profile(track, to, far);
    for (int i = 0; i + 1 < PROFILE_POINTS; i++) {
        const Vec3 corners[] = {near[i], near[i + 1], far[i + 1], far[i]};
        batch_face(batch, FINISH_CONCRETE, corners,
                   (Rect){0, (float)from * track->spacing_m, vec3_distance(near[i], near[i + 1]),
                          (float)(to - from) * track->spacing_m},
                   RGBA_WHITE);
    }
}

static bool is_on_lower_road(const Track *track, Vec2 place) {
    Vec3 ground = vec3_from_xy(place, terrain_height(&track->terrain, place));
    TrackPlace at = track_locate(track, ground, TRACK_NO_HINT);
    const RoadSample *road = &track->samples[at.sample];
    return !road->bridge && fabsf(at.offset_m) < road_side(road, at.offset_m)->runoff_m + 2;
}

static bool try_pier(Batch *batch, const Track *track, const RoadSample *deck) {
    Vec2 centre = vec3_xy(deck->position);
    float half_m = 0.55f * minf(deck->sides[SIDE_LEFT].runoff_m, deck->sides[SIDE_RIGHT].runoff_m);
    float foot_m = deck->position.z;
    for (int end = -1; end <= 1; end++) {
        Vec2 place = road_beside(deck, (float)end * half_m);
        if (is_on_lower_road(track, place))
            return false;
        foot_m = minf(foot_m, terrain_height(&track->terrain, place) - 3);
    }
    float top_m = deck->position.z - GIRDER_M + fabsf(deck->bank) * half_m + 0.1f;
    batch_post(batch, FINISH_CONCRETE, vec3_from_xy(centre, foot_m), top_m - foot_m,
               vec2_scale(deck->direction, 0.9f), vec2_scale(vec2_left(deck->direction), half_m));
    return true;
}

void world_build_bridges(Batch *batch, const Track *track, const Ribs *ribs) {
    for (int rib = 0; rib + 1 < ribs->count; rib++)
        if (rib_starts_deck(track, ribs, rib))
            add_girder(batch, track, ribs->items[rib], ribs->items[rib + 1]);
    for (int i = 0; i < track->sample_count; i++)
        if (track->samples[i].bridge && try_pier(batch, track, &track->samples[i]))
            i += (int)(PIER_GAP_M / track->spacing_m);
}
