#include "common/ai/detour.h"

#define STOP_SHORT_M 6.f /* leaves room to steer round */
#define CREEP_MPS 2.5f
#define PASSING_MPS 30.f   /* faster than the stranded car, at most */
#define PASSING_PACE 0.75f /* of par */
/* Parts of the car's braking. */
#define EASY_BRAKING 0.5f
#define FIRM_BRAKING 0.65f

/* Where the driver would be on reaching a car, if it kept to its lane as well as it does now. */
static float lane_offset_at(const Situation *situation, const Plan *plan, const Sighting *other) {
    TrackPlace own = situation->on_road.place;
    float astray_m = own.offset_m - racing_line_offset(situation->line, own.distance_m, plan->lane);
    return racing_line_offset(situation->line, other->on_road.place.distance_m, plan->lane) +
           astray_m * (1 - smoothstepf(0, 20 + 2 * situation->speed_mps, other->gap_m));
}

/* The first stranded car that is near the driver's way, or that it is passing. */
static const Sighting *find_hazard(const Situation *situation, const Lookout *lookout,
                                   const Plan *plan) {
    for (const Sighting *other = lookout->cars; other < lookout_end(lookout); other++) {
        float closing_mps = maxf(other->closing_mps, 0);
        float braking_m = closing_mps * closing_mps / situation->line->par.envelope.at[0].braking;
        bool passed = other->ahead_m < 0 && other->gap_m > 0;
        if (!other->stranded || passed || other->gap_m > 30 + 1.5f * closing_mps + 0.5f * braking_m)
            continue;
        TrackPlace place = other->on_road.place;
        float miss_m = lane_offset_at(situation, plan, other) - place.offset_m;
        float lane_miss_m =
            racing_line_offset(situation->line, place.distance_m, plan->lane) - place.offset_m;
        if (miss_m * lane_miss_m < 0 ||
            minf(fabsf(miss_m), fabsf(lane_miss_m)) < other->span_m + 2 * ROOM_M)
            return other;
    }
    return NULL;
}

/* Whether a car at an offset would stay on the road and clear every stranded car near the first. */
static bool way_is_open(const Situation *situation, const Lookout *lookout, const Sighting *first,
                        float offset_m) {
    const RoadSide *sides = situation->line->track->samples[first->on_road.place.sample].sides;
    const RoadSide *side = &sides[offset_m > 0 ? SIDE_LEFT : SIDE_RIGHT];
    if (fabsf(offset_m) > minf(side->edge_m, side->runoff_m - 2 * situation->model->box_half.y))
        return false;
    for (const Sighting *other = first; other < lookout_end(lookout); other++) {
        /* One that is rolling in a queue has found a way of its own. */
        bool blocks = other->stranded && other->on_road.onward_mps < 2 + first->on_road.onward_mps;
        if (blocks && other->ahead_m < first->ahead_m + 12 &&
            fabsf(offset_m - other->on_road.place.offset_m) < other->span_m + ROOM_M / 2)
            return false;
    }
    return true;
}

/* Moves the detour to the best gap beside the hazard or a car near it: close to where the driver
 * is heading already, wide, and not at the very edge. Returns whether there is one. */
static bool find_way_round(Detour *detour, const Situation *situation, const Lookout *lookout,
                           const Sighting *hazard, const Plan *plan) {
    float from_m = lerpf(lane_offset_at(situation, plan, hazard), detour->offset_m, detour->weight);
    float least_cost = UNBOUNDED;
    for (const Sighting *other = hazard; other < lookout_end(lookout); other++) {
        for (int way = 0; way < 2 * SIDE_COUNT && other->stranded; way++) {
            float room_m = way < SIDE_COUNT ? 2 * ROOM_M : ROOM_M;
            float way_m = other->on_road.place.offset_m +
                          side_sign(way % SIDE_COUNT) * (other->span_m + room_m);
            float cost = fabsf(way_m - from_m) - 4 * room_m + 0.5f * fabsf(way_m);
            if (cost < least_cost && way_is_open(situation, lookout, hazard, way_m)) {
                least_cost = cost;
                detour->offset_m = way_m;
            }
        }
    }
    return least_cost < UNBOUNDED;
}

/* Limits the plan so that the car can be down to `wanted_mps` within a distance. */
static void slow_to(const Situation *situation, float wanted_mps, float distance_m, float effort,
                    Plan *plan) {
    float braking = effort * situation->line->par.envelope.at[0].braking;
    float allowed = sqrtf(wanted_mps * wanted_mps + 2 * braking * maxf(distance_m, 0));
    float most = 3 * (allowed - situation->speed_mps);
    if (distance_m > 0)
        most -= braking * minf(situation->speed_mps / allowed, 1);
    plan_limit(plan, most);
}

/* Until the car is clear of a stranded one, or all but, it must be able to stop. */
static bool would_hit(const Situation *situation, const Plan *plan, const Sighting *other) {
    const RoadCar *own = &situation->on_road;
    float hazard_m = other->on_road.place.offset_m;
    /* A car alongside may be holding it in the hazard's path. */
    if (plan->detour > 0 &&
        plan->flanks[plan->detour_m > hazard_m ? SIDE_LEFT : SIDE_RIGHT].present &&
        fabsf(plan->detour_m - hazard_m) < 2 * other->span_m && other->gap_m > 0)
        return true;
    float reach_m =
        minf(maxf(other->gap_m, 0) + situation->model->box_half.x, 3 + 0.8f * situation->speed_mps);
    float path_m = own->place.offset_m + own->facing.y * reach_m;
    if (other->gap_m > reach_m && plan->detour > 0)
        path_m = clampf(path_m, minf(own->place.offset_m, plan->detour_m),
                        maxf(own->place.offset_m, plan->detour_m));
    path_m = lerpf(lane_offset_at(situation, plan, other), path_m, plan->detour);
    float drift_m =
        other->on_road.left_mps * minf(other->gap_m / maxf(other->closing_mps, 1), 1) / 2;
    return fabsf(hazard_m + drift_m - path_m) < other->span_m + fabsf(drift_m) + 0.3f;
}

void detour_plan(Detour *detour, const Situation *situation, const Lookout *lookout, Plan *plan) {
    const Sighting *hazard = find_hazard(situation, lookout, plan);
    bool open = hazard && find_way_round(detour, situation, lookout, hazard, plan);
    plan->detour = detour->weight = clampf(detour->weight + (open ? 2 : -1) * DECISION_S, 0, 1);
    plan->detour_m = detour->offset_m;
    if (!hazard)
        return;
    /* Off the line, and beside a car that may move, it passes at well under full speed. */
    float corner_mps =
        par_point(&situation->line->par, hazard->on_road.place.distance_m)->speed_mps;
    float passing_mps = minf(PASSING_PACE * corner_mps, PASSING_MPS + hazard->on_road.onward_mps);
    slow_to(situation, maxf(passing_mps, 5), hazard->gap_m - 10, EASY_BRAKING, plan);

    for (const Sighting *other = hazard; other < lookout_end(lookout); other++) {
        if (!other->stranded || !sighting_is_ahead(other) || !would_hit(situation, plan, other))
            continue;
        /* Inching forward is the only way to steer round a car that will not move. */
        float creep_mps = open && other->gap_m > 1 ? CREEP_MPS : 0;
        slow_to(situation, maxf(other->on_road.onward_mps - 0.5f, creep_mps),
                other->gap_m - STOP_SHORT_M, FIRM_BRAKING, plan);
    }
}
