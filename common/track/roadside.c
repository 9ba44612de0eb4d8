/* Kerbs and run-off. Each side of each sample may reach as far as the place that is equally near
 * some other part of the road. That one rule keeps cross-sections from folding inside a hairpin,
 * and shares out the ground between neighbouring straights. */
#include "common/track/draft.h"
#include "common/track/loop.h"

#define KERB_M 1.1f
#define KERB_MAX_RADIUS_M 220.0f
#define BRIDGE_SHOULDER_M 1.5f
#define BARRIER_ROOM_M 0.45f /* behind each of two barriers that stand back to back */
#define MIN_RUNOFF_M 0.25f
#define MIN_EDGE_M 1.5f
#define STEEPEST_BANK 0.45f
#define MOST_NARROWING_M 2.0f /* to make room for a bank */
#define TAPER 0.16f           /* the steepest at which a barrier closes in on the road */

static void lay_kerb(Draft *draft, int first, int last, int side) {
    for (int i = first; i <= last; i++) {
        RoadSide *at = &draft_sample(draft, i)->sides[side];
        at->kerb_m = at->edge_m + KERB_M;
    }
}

/* A kerb at the apex, and on the outside where cars turn in and run wide. */
static void lay_kerbs(Draft *draft, const Corner *corner) {
    if (corner->radius_m > KERB_MAX_RADIUS_M)
        return;
    lay_kerb(draft, corner->turn_in - 1, corner->exit + 1, corner->inside);
    lay_kerb(draft, (corner->apex + corner->exit) / 2, corner->exit + samples_in(24),
             !corner->inside);
    if (corner_needs_braking(corner))
        lay_kerb(draft, corner->turn_in - samples_in(28), corner->turn_in + 1, !corner->inside);
}

/* More room, and a gravel trap, where a car that fails to turn would go. */
static void lay_trap(Draft *draft, const Corner *corner) {
    if (corner->radius_m > KERB_MAX_RADIUS_M)
        return;
    bool gravel = draft->spec->theme != THEME_CITY && corner->approach_mps > 34 &&
                  corner->approach_mps > corner->slowest_mps;
    float width_m = draft->spec->runoff_m * (1 + corner->approach_mps / 42);
    for (int i = corner->turn_in - samples_in(8); i <= corner->exit + samples_in(24); i++) {
        RoadSide *at = &draft_sample(draft, i)->sides[!corner->inside];
        at->runoff_m = maxf(at->runoff_m, at->edge_m + width_m);
    }
    for (int i = corner->turn_in - samples_in(16); gravel && i <= corner->exit + samples_in(32);
         i++)
        draft_sample(draft, i)->sides[!corner->inside].runoff = SURFACE_GRAVEL;
}

static void wish(Draft *draft) {
    Track *track = draft->track;
    for (int i = 0; i < track->sample_count; i++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            RoadSide *at = &track->samples[i].sides[side];
            at->edge_m = maxf(at->edge_m, MIN_EDGE_M);
            at->kerb_m = at->edge_m;
            at->runoff_m = at->edge_m + draft->spec->runoff_m;
            at->runoff = draft->spec->theme == THEME_CITY ? SURFACE_ASPHALT : SURFACE_GRASS;
        }
    }
    for (int i = 0; i < draft->corners.count; i++) {
        lay_kerbs(draft, &draft->corners.items[i]);
        lay_trap(draft, &draft->corners.items[i]);
    }
    for (int i = 0; i < track->sample_count; i++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            RoadSide *at = &track->samples[i].sides[side];
            bool by_pits = draft_is_by_pits(draft, i);
            if (track->samples[i].bridge || by_pits) {
                at->runoff_m = minf(at->runoff_m, at->edge_m + (by_pits ? 3 : BRIDGE_SHOULDER_M));
                at->runoff = SURFACE_ASPHALT;
            }
        }
    }
}

/* How far each side of a sample may reach. With d from this sample to another, n the side's
 * direction and k the other's width less this one's, the place equally far from both edges is
 * (d.d - k.k) / 2(n.d + k) along n. */
static bool measure_reach(const Track *track, int index, float reach_m[SIDE_COUNT]) {
    const RoadSample *here = &track->samples[index];
    float widest_m = maxf(here->sides[SIDE_LEFT].runoff_m, here->sides[SIDE_RIGHT].runoff_m);
    for (int side = 0; side < SIDE_COUNT; side++)
        reach_m[side] = here->sides[side].runoff_m + BARRIER_ROOM_M;
    CellSearch search = road_search(track, vec3_xy(here->position), 2 * widest_m + 8);
    for (int i; cell_search_next(&search, &i);) {
        const RoadSample *other = &track->samples[i];
        float apart_m = (float)samples_apart(track, index, i) * track->spacing_m;
        Vec2 d = vec3_xy(vec3_sub(other->position, here->position));
        if (i == index || (apart_m > 60 && bridge_separates(here, other)))
            continue;
        if (apart_m > 20 && vec2_dot(d, d) < 4 * MIN_EDGE_M * MIN_EDGE_M)
            return false;
        float across_m = vec2_cross(here->direction, d);
        int side = across_m < 0 ? SIDE_RIGHT : SIDE_LEFT;
        /* Along one stretch the width may change freely. */
        float k =
            road_side(other, vec2_cross(d, other->direction))->edge_m - here->sides[side].edge_m;
        k = clampf(k, -fabsf(across_m) / 2, fabsf(across_m) / 2) * smoothstepf(20, 60, apart_m);
        float twice_m = 2 * (fabsf(across_m) + k), square = vec2_dot(d, d) - k * k;
        if (square < reach_m[side] * twice_m)
            reach_m[side] = square / twice_m;
    }
    return minf(reach_m[SIDE_LEFT], reach_m[SIDE_RIGHT]) >=
           MIN_EDGE_M + MIN_RUNOFF_M + BARRIER_ROOM_M;
}

/* `limits_m` holds how far the run-off may reach, and is used up. */
static void fit_side(Track *track, int side, float *limits_m) {
    int count = track->sample_count;
    float *runoff_m = memory_alloc((size_t)count, sizeof(float));
    for (int i = 0; i < count; i++)
        runoff_m[i] = limits_m[i];
    loop_limit_step(limits_m, count, 3 * TAPER * track->spacing_m);
    loop_limit_step(runoff_m, count, TAPER * track->spacing_m);
    loop_blur(runoff_m, count, 12);
    for (int i = 0; i < count; i++) {
        RoadSide *at = &track->samples[i].sides[side];
        at->runoff_m = minf(maxf(runoff_m[i], at->kerb_m + MIN_RUNOFF_M), limits_m[i]);
        at->kerb_m = minf(at->kerb_m, at->runoff_m - MIN_RUNOFF_M);
        at->edge_m = minf(at->edge_m, at->kerb_m);
    }
    free(runoff_m);
}

bool roadside_build(Draft *draft, Error *error) {
    Track *track = draft->track;
    int count = track->sample_count;
    wish(draft);
    float *limits_m = memory_alloc(SIDE_COUNT * (size_t)count, sizeof(float));
    for (int i = 0; i < count; i++) {
        float reach_m[SIDE_COUNT];
        if (!measure_reach(track, i, reach_m)) {
            free(limits_m);
            return error_set(error, "the road runs into itself near x = %.0f, y = %.0f",
                             track->samples[i].position.x, track->samples[i].position.y);
        }
        for (int side = 0; side < SIDE_COUNT; side++)
            limits_m[side * count + i] = reach_m[side] - BARRIER_ROOM_M;
    }
    for (int side = 0; side < SIDE_COUNT; side++)
        fit_side(track, side, limits_m + side * count);
    track->samples[count] = track->samples[0];
    free(limits_m);
    return true;
}

/* Between the legs of a folded hairpin on a hill, the terrain cannot be level with both. */
void roadside_ease_banks(Draft *draft) {
    Track *track = draft->track;
    float *changes_m = memory_alloc((size_t)track->sample_count, sizeof(float));
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (int i = 0; i < track->sample_count; i++) {
            const RoadSample *road = &track->samples[i];
            const RoadSide *at = &road->sides[side];
            float offset_m = side_sign(side) * at->runoff_m;
            float rise_m = terrain_height(&track->terrain, road_beside(road, offset_m)) -
                           (road->position.z + side_sign(side) * road->bank * at->edge_m);
            float spare_m = at->runoff_m - at->kerb_m - fabsf(rise_m) / STEEPEST_BANK;
            changes_m[i] = road->bridge ? 0 : clampf(spare_m, -MOST_NARROWING_M, 0);
        }
        loop_limit_step(changes_m, track->sample_count, TAPER * track->spacing_m);
        for (int i = 0; i < track->sample_count; i++) {
            RoadSide *at = &track->samples[i].sides[side];
            at->kerb_m = maxf(at->kerb_m + changes_m[i], minf(at->kerb_m, MIN_EDGE_M));
            at->edge_m = minf(at->edge_m, at->kerb_m);
        }
    }
    track->samples[track->sample_count] = track->samples[0];
    free(changes_m);
}
