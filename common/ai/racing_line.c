#include "common/ai/racing_line.h"

#include "common/ai/line_fit.h"

/* What a real car, which has to pitch, roll and turn in, can use of a point mass's grip. */
#define USABLE_GRIP ((GripShare){.cornering = 0.98f, .braking = 0.88f, .turning_in = 0.25f})
#define EDGE_CLEARANCE_M 0.3f
#define WALL_CLEARANCE_M 0.9f
#define PASSING_CLEARANCE_M 1.f
#define NARROWEST_M 0.3f /* a corridor leaves the line this much play */

static Corridor road_corridor(const RoadSample *road, float half_width_m) {
    float reach_m[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++) {
        const RoadSide *limits = &road->sides[side];
        float reach = minf(limits->edge_m - EDGE_CLEARANCE_M, limits->runoff_m - WALL_CLEARANCE_M);
        reach -= half_width_m;
        /* Near the centre of a hairpin the cross-sections meet, and offsets lose their meaning. */
        float bend = road->curvature * side_sign(side);
        reach_m[side] = maxf(bend * reach > 0.7f ? 0.7f / bend : reach, NARROWEST_M);
    }
    return (Corridor){-reach_m[SIDE_RIGHT], reach_m[SIDE_LEFT]};
}

/* Fits a line to the corridor and plans its speeds. `lap_s` may be NULL. */
static LinePoint *plan_line(const RacingLine *line, const Corridor *corridor, float *lap_s) {
    const Track *track = line->track;
    int count = line->count;
    float *offsets = memory_alloc(count, sizeof *offsets);
    PacePoint *pace = memory_alloc(count, sizeof *pace);
    LinePoint *points = memory_alloc(count + 1, sizeof *points);
    line_fit(track, corridor, offsets);

    Vec2 in = line_segment(&track->samples[count - 1], offsets[count - 1], offsets[0]);
    for (int i = 0; i < count; i++) {
        const RoadSample *road = &track->samples[i];
        Vec2 out = line_segment(road, offsets[i], offsets[(i + 1) % count]);
        Vec2 tangent = vec2_add(vec2_normalize(in), vec2_normalize(out));
        float step_m = maxf(vec2_length(out), 0.01f);
        float turn = det_atan2(vec2_cross(in, out), vec2_dot(in, out));
        Vec2 position =
            vec2_add_scaled(vec3_xy(road->position), vec2_left(road->direction), offsets[i]);
        points[i] = (LinePoint){
            .position = vec3_from_xy(position, road->position.z + road->bank * offsets[i]),
            .offset_m = offsets[i],
            .angle =
                det_atan2(vec2_cross(road->direction, tangent), vec2_dot(road->direction, tangent)),
            .curvature = 2 * turn / (vec2_length(in) + step_m),
            .stretch = step_m / line->spacing_m,
        };
        pace[i] = pace_point(track, i, step_m, points[i].curvature);
        in = out;
    }
    float time_s = pace_plan(&line->par.envelope, USABLE_GRIP, pace, count);
    for (int i = 0; i < count; i++) {
        points[i].speed_mps = pace[i].speed_mps;
        points[i].limit_mps = pace[i].limit_mps;
    }
    points[count] = points[0];
    if (lap_s)
        *lap_s = time_s;
    free(offsets);
    free(pace);
    return points;
}

/* The two side lines keep `apart_m` from each other, on either side of the best line for two cars
 * abreast. Each is also drawn as far from the racing line, to pass a car that is on it, but gently
 * enough to cost little speed. */
static void plan_side_lines(RacingLine *line, const Corridor *road, float apart_m) {
    int count = line->count;
    Corridor *corridor = memory_alloc(count, sizeof *corridor);
    float *between = memory_alloc(count, sizeof *between);
    for (int i = 0; i < count; i++) {
        float inset_m =
            minf(apart_m + 2 * NARROWEST_M, road[i].high_m - road[i].low_m - NARROWEST_M) / 2;
        corridor[i] = (Corridor){road[i].low_m + inset_m, road[i].high_m - inset_m};
    }
    line_fit(line->track, corridor, between);
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (int i = 0; i < count; i++) {
            Corridor *lane = &corridor[i];
            *lane = road[i];
            if (side == SIDE_LEFT)
                lane->low_m = minf(between[i] + apart_m / 2, lane->high_m - NARROWEST_M);
            else
                lane->high_m = maxf(between[i] - apart_m / 2, lane->low_m + NARROWEST_M);
            lane->aim_m = clampf(line->points[i].offset_m + side_sign(side) * (apart_m + 0.3f),
                                 lane->low_m, lane->high_m);
            float reach_m = maxf(line->points[i].speed_mps * 0.65f, 25);
            lane->pull = 1 / (reach_m * reach_m * reach_m * reach_m);
        }
        line->beside[side] = plan_line(line, corridor, NULL);
    }
    free(corridor);
    free(between);
}

RacingLine *racing_line_create(const RaceSetup *setup, const CarModel *model) {
    const Track *track = setup->track;
    RacingLine *line = memory_alloc(1, sizeof *line);
    line->track = track;
    line->count = track->sample_count;
    line->spacing_m = track->spacing_m;
    par_init(&line->par, setup, model);

    Corridor *road = memory_alloc(line->count, sizeof *road);
    for (int i = 0; i < line->count; i++)
        road[i] = road_corridor(&track->samples[i], model->box_half.y);
    line->points = plan_line(line, road, &line->lap_s);
    plan_side_lines(line, road, 2 * model->box_half.y + PASSING_CLEARANCE_M);
    free(road);
    return line;
}

void racing_line_free(RacingLine *line) {
    if (!line)
        return;
    par_free(&line->par);
    free(line->points);
    for (int side = 0; side < SIDE_COUNT; side++)
        free(line->beside[side]);
    free(line);
}

/* The point at or before a distance, and how far that is towards the next. */
static int point_before(const RacingLine *line, float distance_m, float *fraction) {
    if (distance_m < 0 || distance_m >= line->track->length_m)
        distance_m = track_wrap(line->track, distance_m);
    float steps = distance_m / line->spacing_m;
    int index = mini((int)steps, line->count - 1);
    *fraction = steps - (float)index;
    return index;
}

static inline LinePoint blend(const LinePoint *a, const LinePoint *b, float t) {
    return (LinePoint){.offset_m = lerpf(a->offset_m, b->offset_m, t),
                       .angle = lerpf(a->angle, b->angle, t),
                       .curvature = lerpf(a->curvature, b->curvature, t),
                       .stretch = lerpf(a->stretch, b->stretch, t),
                       .speed_mps = lerpf(a->speed_mps, b->speed_mps, t),
                       .limit_mps = lerpf(a->limit_mps, b->limit_mps, t)};
}

LinePoint racing_line_at(const RacingLine *line, float distance_m) {
    float t;
    const LinePoint *before = &line->points[point_before(line, distance_m, &t)];
    LinePoint point = blend(before, before + 1, t);
    point.position = vec3_lerp(before[0].position, before[1].position, t);
    return point;
}

LinePoint racing_line_lane(const RacingLine *line, float distance_m, float lane) {
    float t;
    int index = point_before(line, distance_m, &t);
    LinePoint middle = blend(&line->points[index], &line->points[index + 1], t);
    if (lane == 0)
        return middle;
    const LinePoint *side = &line->beside[lane > 0 ? SIDE_LEFT : SIDE_RIGHT][index];
    LinePoint beside = blend(side, side + 1, t);
    return blend(&middle, &beside, fabsf(lane));
}

float racing_line_offset(const RacingLine *line, float distance_m, float lane) {
    float t;
    int index = point_before(line, distance_m, &t);
    const LinePoint *middle = &line->points[index];
    const LinePoint *side = &line->beside[lane > 0 ? SIDE_LEFT : SIDE_RIGHT][index];
    return lerpf(lerpf(middle[0].offset_m, middle[1].offset_m, t),
                 lerpf(side[0].offset_m, side[1].offset_m, t), fabsf(lane));
}
