/* Under a bridge's road: its girder, its piers, and the arches between them. */
#include "client/view/world_parts.h"

#define GIRDER_M 1.5f
#define ARCH_SPAN_M 28.0f /* at most */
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

/* A point of the arch from a pier to the next, `t` of the way round it, on its face to one side. */
static Vec3 arch_point(const Track *track, const Pier *pier, float t, int side, bool on_top) {
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        float offset_m = side_sign(side) * (pier[i].half_width_m - 0.3f);
        ends[i] =
            vec3_from_xy(road_beside(&track->samples[pier[i].sample], offset_m), pier[i].top_m);
    }
    Vec3 point = vec3_lerp(ends[0], ends[1], (1 - det_cos(PI * t)) / 2);
    point.z -= on_top ? 0 : 0.8f + ARCH_RISE_M * (1 - det_sin(PI * t));
    return point;
}

static void add_arch(Batch *batch, const Track *track, const Pier *pier) {
    enum { STONES = 8 };
    for (int stone = 0; stone < STONES; stone++) {
        Vec3 outline[2][4]; /* at each end of the stone: down the right face, and up the left */
        for (int end = 0; end < 2; end++)
            for (int i = 0; i < 4; i++)
                outline[end][i] = arch_point(track, pier, (float)(stone + end) / STONES,
                                             i < 2 ? SIDE_RIGHT : SIDE_LEFT, i == 0 || i == 3);
        for (int i = 0; i < 3; i++)
            batch_face(batch, FINISH_CONCRETE,
                       (Vec3[]){outline[0][i], outline[0][i + 1], outline[1][i + 1], outline[1][i]},
                       (Rect){0.5f, 0.5f, 3, 3}, RGBA_WHITE);
    }
}

/* An arch joins a pier to the next if either is tall, and no road parts them. */
static bool starts_arch(const Track *track, const Pier *pier) {
    return (float)(pier[1].sample - pier->sample) * track->spacing_m < ARCH_SPAN_M &&
           maxf(pier->top_m - pier->foot_m, pier[1].top_m - pier[1].foot_m) > ARCH_RISE_M + 5;
}

static void add_piers(Batch *batch, const Track *track) {
    for (int i = 0; i < track->pier_count; i++) {
        const Pier *pier = &track->piers[i];
        const RoadSample *deck = &track->samples[pier->sample];
        batch_post(batch, FINISH_CONCRETE, vec3_from_xy(vec3_xy(deck->position), pier->foot_m),
                   pier->top_m - pier->foot_m, vec2_scale(deck->direction, pier->half_thickness_m),
                   vec2_scale(vec2_left(deck->direction), pier->half_width_m));
        if (i + 1 < track->pier_count && starts_arch(track, pier))
            add_arch(batch, track, pier);
    }
}

void world_build_bridges(Batch *batch, const Track *track, const Ribs *ribs) {
    for (int rib = 0; rib + 1 < ribs->count; rib++)
        if (rib_starts_deck(track, ribs, rib))
            add_girder(batch, track, ribs->items[rib], ribs->items[rib + 1]);
    add_piers(batch, track);
}
