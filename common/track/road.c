/* The road's samples: what follows from their positions, and reading between them. */
#include "common/track/index.h"

#define VERGE_M 1.0f     /* of grass between the road and a gravel trap */
#define TRAP_END_M 22.0f /* over which a trap's near edge curves away to the barrier */

void road_derive(Track *track) {
    int count = track->sample_count;
    float span_m = 2 * track->spacing_m;
    track->length_m = track->spacing_m * (float)count;
    for (int i = 0; i < count; i++) {
        Vec3 step =
            vec3_sub(track_sample(track, i + 1)->position, track_sample(track, i - 1)->position);
        track->samples[i].direction = vec2_normalize(vec3_xy(step));
        track->samples[i].grade = step.z / span_m;
    }
    for (int i = 0; i < count; i++) {
        Vec2 before = track_sample(track, i - 1)->direction;
        Vec2 after = track_sample(track, i + 1)->direction;
        track->samples[i].curvature =
            det_atan2(vec2_cross(before, after), vec2_dot(before, after)) / span_m;
    }
    track->samples[count] = track->samples[0];
}

/* How many samples lie between one and the nearer end of its trap, up to `enough`. */
static int depth_in_trap(const Track *track, int sample, int side, int enough) {
    int depth = 0;
    while (depth < enough &&
           track_sample(track, sample + depth)->sides[side].runoff == SURFACE_GRAVEL &&
           track_sample(track, sample - depth - 1)->sides[side].runoff == SURFACE_GRAVEL)
        depth++;
    return depth;
}

void road_shape_traps(Track *track) {
    const int end = (int)(TRAP_END_M / SAMPLE_SPACING_M);
    for (int i = 0; i <= track->sample_count; i++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            RoadSide *at = &track->samples[i].sides[side];
            float inner_m = clampf(at->edge_m + VERGE_M, at->kerb_m, at->runoff_m);
            float left = 1 - (float)depth_in_trap(track, i, side, end) / (float)end;
            at->gravel_m = lerpf(at->runoff_m, inner_m, 1 - left * left * left);
        }
    }
}

bool road_index(Track *track, Error *error) {
    Box2 *boxes = memory_alloc((size_t)track->sample_count, sizeof(Box2));
    for (int i = 0; i < track->sample_count; i++)
        boxes[i] = box2_around(vec3_xy(track->samples[i].position), 0);
    bool ok = cell_grid_build(&track->index->road, boxes, track->sample_count, 20);
    free(boxes);
    return ok || error_set(error, "the road passes the same place over and over");
}

float track_wrap(const Track *track, float distance_m) {
    if (distance_m >= 0 && distance_m < track->length_m)
        return distance_m;
    float wrapped = fmodf(distance_m, track->length_m);
    if (wrapped < 0)
        wrapped += track->length_m;
    return wrapped < track->length_m ? wrapped : 0;
}

float track_gap(const Track *track, float from_m, float to_m) {
    float gap = to_m - from_m, half = track->length_m / 2;
    return fabsf(gap) < half ? gap : track_wrap(track, gap + half) - half;
}

RoadSample track_section(const Track *track, float distance_m) {
    float along = track_wrap(track, distance_m) / track->spacing_m;
    int index = mini((int)along, track->sample_count - 1);
    const RoadSample *from = &track->samples[index], *to = from + 1;
    float t = along - (float)index;
    RoadSample section = *from;
    section.position = vec3_lerp(from->position, to->position, t);
    section.direction = vec2_normalize(vec2_lerp(from->direction, to->direction, t));
    section.bank = lerpf(from->bank, to->bank, t);
    section.grade = lerpf(from->grade, to->grade, t);
    section.curvature = lerpf(from->curvature, to->curvature, t);
    section.clear_m = maxf(0, from->clear_m - t * track->spacing_m);
    for (int side = 0; side < SIDE_COUNT; side++) {
        RoadSide *out = &section.sides[side];
        out->edge_m = lerpf(out->edge_m, to->sides[side].edge_m, t);
        out->kerb_m = lerpf(out->kerb_m, to->sides[side].kerb_m, t);
        out->runoff_m = lerpf(out->runoff_m, to->sides[side].runoff_m, t);
        out->gravel_m = lerpf(out->gravel_m, to->sides[side].gravel_m, t);
    }
    return section;
}

Vec3 track_point(const Track *track, float distance_m, float offset_m) {
    RoadSample section = track_section(track, distance_m);
    Vec3 point =
        vec3_from_xy(road_beside(&section, offset_m), section.position.z + section.bank * offset_m);
    if (fabsf(offset_m) > road_side(&section, offset_m)->kerb_m) {
        int hint = (int)(track_wrap(track, distance_m) / track->spacing_m);
        point.z = track_ground(track, point, hint).height_m;
    }
    return point;
}
