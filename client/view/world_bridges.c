/* Under a bridge's road: its girder, and piers wherever they stand clear of the road below. */
#include "client/view/world_parts.h"

#define GIRDER_M 1.5f
#define PIER_GAP_M 25.0f
#define ARCH_RISE_M 10.0f
#define OVERHANG_M 0.7f /* to carry the wall */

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

typedef struct {
    const RoadSample *deck;
    float half_width_m, foot_m, top_m;
} Pier;

static bool plan_pier(const Track *track, const RoadSample *deck, Pier *pier) {
    float half_m = 0.55f * minf(deck->sides[SIDE_LEFT].runoff_m, deck->sides[SIDE_RIGHT].runoff_m);
    *pier = (Pier){deck, half_m, deck->position.z,
                   deck->position.z - GIRDER_M + fabsf(deck->bank) * half_m + 0.1f};
    for (int end = -1; end <= 1; end++) {
        Vec2 place = road_beside(deck, (float)end * half_m);
        if (is_on_lower_road(track, place))
            return false;
        pier->foot_m = minf(pier->foot_m, terrain_height(&track->terrain, place) - 3);
    }
    return true;
}

/* A point of the arch between two piers, `t` of the way round it, on its face to one side. */
static Vec3 arch_point(const Pier *from, const Pier *to, float t, int side, bool on_top) {
    float along = (1 - det_cos(PI * t)) / 2;
    Vec2 start = road_beside(from->deck, side_sign(side) * (from->half_width_m - 0.3f));
    Vec2 end = road_beside(to->deck, side_sign(side) * (to->half_width_m - 0.3f));
    float drop_m = on_top ? 0 : 0.8f + ARCH_RISE_M * (1 - det_sin(PI * t));
    return vec3_from_xy(vec2_lerp(start, end, along),
                        lerpf(from->top_m, to->top_m, along) - drop_m);
}

static void add_arch(Batch *batch, const Pier *from, const Pier *to) {
    enum { STONES = 8 };
    for (int stone = 0; stone < STONES; stone++) {
        Vec3 outline[2][4]; /* at each end of the stone: down the right face, and up the left */
        for (int i = 0; i < 8; i++)
            outline[i / 4][i % 4] = arch_point(from, to, (float)(stone + (i >= 4)) / STONES,
                                               i % 4 < 2 ? SIDE_RIGHT : SIDE_LEFT, i % 4 % 3 == 0);
        for (int i = 0; i < 3; i++)
            batch_face(batch, FINISH_CONCRETE,
                       (Vec3[]){outline[0][i], outline[0][i + 1], outline[1][i + 1], outline[1][i]},
                       (Rect){0.5f, 0.5f, 3, 3}, RGBA_WHITE);
    }
}

/* Piers that are tall, and not parted by a road, are joined by arches. */
static void add_piers(Batch *batch, const Track *track) {
    int gap = (int)(PIER_GAP_M / track->spacing_m);
    Pier pier, last = {0};
    for (int i = 0; i < track->sample_count; i++) {
        const RoadSample *deck = &track->samples[i];
        if (!deck->bridge || !plan_pier(track, deck, &pier))
            continue;
        batch_post(batch, FINISH_CONCRETE, vec3_from_xy(vec3_xy(deck->position), pier.foot_m),
                   pier.top_m - pier.foot_m, vec2_scale(deck->direction, 1.4f),
                   vec2_scale(vec2_left(deck->direction), pier.half_width_m));
        if (last.deck && deck - last.deck == gap &&
            maxf(pier.top_m - pier.foot_m, last.top_m - last.foot_m) > ARCH_RISE_M + 5)
            add_arch(batch, &last, &pier);
        last = pier;
        i += gap - 1;
    }
}

void world_build_bridges(Batch *batch, const Track *track, const Ribs *ribs) {
    for (int rib = 0; rib + 1 < ribs->count; rib++)
        if (rib_starts_deck(track, ribs, rib))
            add_girder(batch, track, ribs->items[rib], ribs->items[rib + 1]);
    add_piers(batch, track);
}
