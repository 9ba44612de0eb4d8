#include "common/ai/racecraft.h"

#include "common/ai/lookout.h"

#define ROOM_M 0.6f          /* kept between the sides of two cars */
#define LANE_CHANGE_MPS 1.7f /* sideways */
#define LONGEST_ATTACK_S 7.f /* without drawing alongside */

static float sign_of(float value) {
    return value < 0 ? -1.f : 1.f;
}

/* Whether the cars overlap lengthwise now, or will before either could do much about it. */
static bool is_alongside(const Sighting *other) {
    return other->gap_m < 1 + 0.8f * maxf(other->closing_mps, 0) &&
           fabsf(other->left_m) > (other->gap_m < 0 ? 0.3f : 0.75f) * other->span_m;
}

/* The lane that passes through an offset, as nearly as one does. */
static float lane_through(const RacingLine *line, TrackPlace place) {
    float middle_m = racing_line_offset(line, place.distance_m, 0);
    float side = sign_of(place.offset_m - middle_m);
    float width_m = fabsf(racing_line_offset(line, place.distance_m, side) - middle_m);
    return side * minf(fabsf(place.offset_m - middle_m) / maxf(width_m, 1), 1);
}

/* How good one side is for passing: the room there over the next seconds, less if the next corner
 * would leave it on the outside. Not positive where there is no way through. */
static float merit_of_side(const Situation *situation, const Sighting *rival, float side) {
    enum { LOOKS = 4 };
    const RacingLine *line = situation->line;
    TrackPlace place = rival->on_road.place;
    float rival_lane = lane_through(line, place), merit = 0;
    if (rival_lane * side > 0.6f)
        return 0;
    for (int look = 0; look < LOOKS; look++) {
        float distance_m = place.distance_m + situation->speed_mps * (0.3f + (float)look);
        LinePoint own = racing_line_lane(line, distance_m, side);
        float room_m = side * (own.offset_m - racing_line_offset(line, distance_m, rival_lane));
        if (look == 0 && room_m < rival->span_m)
            return 0;
        merit += minf(room_m / rival->span_m, 1) + clampf(side * own.curvature * 60, -0.5f, 0.5f);
    }
    return merit;
}

static bool side_is_taken(const Lookout *lookout, float side) {
    for (int i = 0; i < lookout->count; i++) {
        const Sighting *other = &lookout->cars[i];
        float towards_m = other->left_m * side;
        if (towards_m > 0.5f * other->span_m && towards_m < 2.2f * other->span_m &&
            other->gap_m < 2 + 1.5f * maxf(other->closing_mps, 0))
            return true;
    }
    return false;
}

/* The nearest car ahead that is worth pulling out for. */
static const Sighting *find_quarry(const Racecraft *craft, const Situation *situation,
                                   const Lookout *lookout, const Plan *plan) {
    for (int i = 0; i < lookout->count; i++) {
        const Sighting *other = &lookout->cars[i];
        if (other->ahead_m <= 0 || other->stranded)
            continue;
        const LinePoint *there = &situation->line->points[other->on_road.place.sample];
        float spare_mps = there->speed_mps * plan->pace - other->on_road.onward_mps;
        float gain_mps = minf(other->closing_mps, spare_mps + 3);
        float reach_m = 3 + 0.16f * situation->speed_mps + 2.5f * maxf(gain_mps, 0);
        if (craft->side)
            return other->gap_m < reach_m + 3 ? other : NULL;
        return other->gap_m < reach_m && (spare_mps > 2.f || gain_mps > 0.7f) ? other : NULL;
    }
    return NULL;
}

/* The side to take to pass `quarry`, or 0 to stay in line. */
static int choose_attack(Racecraft *craft, const Situation *situation, const Lookout *lookout,
                         const Sighting *quarry) {
    if (!quarry || craft->resting_s > 0)
        return 0;
    if (craft->attack_s > LONGEST_ATTACK_S) {
        craft->resting_s = 3;
        return 0;
    }
    int best = 0;
    float best_merit = 2.f;
    for (int side = -1; side <= 1; side += 2) {
        if (side != craft->side && side_is_taken(lookout, (float)side))
            continue;
        float merit = merit_of_side(situation, quarry, (float)side) + (side == craft->side ? 2 : 0);
        if (merit > best_merit) {
            best = side;
            best_merit = merit;
        }
    }
    return best;
}

static void choose_side(Racecraft *craft, const Situation *situation, const Lookout *lookout,
                        Plan *plan) {
    bool beside[SIDE_COUNT] = {0};
    for (int i = 0; i < lookout->count; i++) {
        const Sighting *other = &lookout->cars[i];
        if (!other->stranded && is_alongside(other))
            beside[other->left_m > 0 ? SIDE_LEFT : SIDE_RIGHT] = true;
    }
    craft->held_s -= DECISION_S;
    craft->resting_s -= DECISION_S;
    craft->attack_s += DECISION_S;
    if (beside[SIDE_LEFT] || beside[SIDE_RIGHT]) {
        craft->side = beside[SIDE_RIGHT] - beside[SIDE_LEFT];
        craft->held_s = 0.4f;
        craft->attack_s = 0;
    } else if (craft->held_s <= 0) {
        const Sighting *quarry = find_quarry(craft, situation, lookout, plan);
        int side = choose_attack(craft, situation, lookout, quarry);
        craft->held_s = side && side != craft->side ? 1.5f : 0.2f;
        craft->side = side;
    }
    if (!craft->side)
        craft->attack_s = 0;
    plan->attacking = craft->side != 0;
}

/* Moves towards the chosen lane at a steady sideways speed. */
static void change_lane(Racecraft *craft, const Situation *situation, Plan *plan) {
    if (craft->lane != (float)craft->side) {
        float distance_m = situation->on_road.place.distance_m + 0.5f * situation->speed_mps;
        float side = craft->lane != 0 ? sign_of(craft->lane) : (float)craft->side;
        float width_m = fabsf(racing_line_offset(situation->line, distance_m, side) -
                              racing_line_offset(situation->line, distance_m, 0));
        float step = LANE_CHANGE_MPS * DECISION_S / maxf(width_m, 1.5f);
        craft->lane = clampf((float)craft->side, craft->lane - step, craft->lane + step);
    }
    plan->lane = craft->lane;
    plan->wanted_lane = (float)craft->side;
}

/* Whether a car at an offset would clear every stranded car near the first. */
static bool way_is_open(const Situation *situation, const Lookout *lookout, const Sighting *first,
                        float offset_m) {
    const RoadSide *sides = situation->line->track->samples[first->on_road.place.sample].sides;
    const RoadSide *side = &sides[offset_m > 0 ? SIDE_LEFT : SIDE_RIGHT];
    if (fabsf(offset_m) > minf(side->edge_m, side->runoff_m - situation->model->box_half.y))
        return false;
    for (const Sighting *other = first; other < lookout->cars + lookout->count; other++) {
        /* One that is rolling in a queue will have found a way of its own. */
        bool blocks = other->stranded && other->on_road.onward_mps < 2 + first->on_road.onward_mps;
        if (blocks && other->ahead_m < first->ahead_m + 12 &&
            fabsf(offset_m - other->on_road.place.offset_m) < other->span_m + ROOM_M / 2)
            return false;
    }
    return true;
}

/* Sets `offset_m` to the nearest gap beside a stranded car, if there is one. */
static bool find_way_round(const Racecraft *craft, const Situation *situation,
                           const Lookout *lookout, const Sighting *first, float *offset_m) {
    float lane_m =
        racing_line_offset(situation->line, first->on_road.place.distance_m, craft->lane);
    float nearness = 1 - smoothstepf(0, 15 + situation->speed_mps, first->gap_m);
    float from_m = lerpf(lerpf(lane_m, craft->detour_m, craft->detour),
                         situation->on_road.place.offset_m, nearness);
    float least_move_m = UNBOUNDED;
    for (const Sighting *other = first; other < lookout->cars + lookout->count; other++) {
        for (int way = 0; way < 4 && other->stranded; way++) {
            float room_m = way < 2 ? 2 * ROOM_M : ROOM_M, side = way % 2 ? 1 : -1;
            float way_m = other->on_road.place.offset_m + side * (other->span_m + room_m);
            float move_m = fabsf(way_m - from_m) - 2 * room_m;
            if (move_m < least_move_m && way_is_open(situation, lookout, first, way_m)) {
                least_move_m = move_m;
                *offset_m = way_m;
            }
        }
    }
    return least_move_m < UNBOUNDED;
}

/* The first stranded car that the driver would soon hit, or is passing. */
static const Sighting *find_hazard(const Racecraft *craft, const Situation *situation,
                                   const Lookout *lookout) {
    for (int i = 0; i < lookout->count; i++) {
        const Sighting *other = &lookout->cars[i];
        bool passed = other->ahead_m < 0 && other->gap_m > 0;
        if (!other->stranded || passed || other->gap_m > 20 + 3 * maxf(other->closing_mps, 0))
            continue;
        TrackPlace place = other->on_road.place;
        float lane_m = racing_line_offset(situation->line, place.distance_m, craft->lane);
        float miss_m = minf(fabsf(lane_m - place.offset_m),
                            fabsf(other->left_m) + maxf(other->gap_m - 20, 0) * 0.05f);
        bool across = (lane_m - place.offset_m) * other->left_m > 0 && other->gap_m < 30;
        if (across || miss_m < other->span_m + 2.5f * ROOM_M)
            return other;
    }
    return NULL;
}

/* The acceleration that brings a speed down to `wanted_mps` over a distance, with `braking`. */
static float approach(float speed, float wanted_mps, float distance_m, float braking) {
    float allowed = sqrtf(wanted_mps * wanted_mps + 2 * braking * maxf(distance_m, 0));
    return 3 * (allowed - speed) - (distance_m > 0 ? braking * minf(speed / allowed, 1) : 0);
}

static void avoid_hazards(Racecraft *craft, const Situation *situation, const Lookout *lookout,
                          Plan *plan) {
    const Sighting *hazard = find_hazard(craft, situation, lookout);
    bool detour = hazard && find_way_round(craft, situation, lookout, hazard, &craft->detour_m);
    craft->detour = clampf(craft->detour + (detour ? 2 : -1) * DECISION_S, 0, 1);
    plan->detour = craft->detour;
    plan->detour_m = craft->detour_m;
    if (!hazard)
        return;
    /* Off the line, and beside a car that may move, it goes by at a good deal less than full speed.
     */
    float corner_mps = situation->line->points[hazard->on_road.place.sample].speed_mps;
    float passing_mps = minf(0.65f * corner_mps, 25 + hazard->on_road.onward_mps);
    plan->most_acceleration = minf(plan->most_acceleration,
                                   approach(situation->speed_mps, maxf(passing_mps, 5),
                                            hazard->gap_m - 10, 0.4f * situation->ability.braking));
    plan->pace *= 0.9f;
}

/* By how much the driver's path misses a car ahead; negative if it would hit. */
static float clearance_m(const Situation *situation, const Plan *plan, const Sighting *other) {
    const RacingLine *line = situation->line;
    TrackPlace own = situation->on_road.place, place = other->on_road.place;
    float meeting_s = minf(other->gap_m / maxf(other->closing_mps, 0.5f), 3);
    if (other->stranded) {
        float lane_m = racing_line_offset(line, place.distance_m, plan->lane);
        float settled = smoothstepf(0, 8 + 1.2f * situation->speed_mps, other->gap_m);
        float path_m = lerpf(own.offset_m, lerpf(lane_m, plan->detour_m, plan->detour), settled);
        float drift_m = other->on_road.left_mps * minf(meeting_s, 1);
        return fabsf(place.offset_m + drift_m / 2 - path_m) - fabsf(drift_m) / 2 - other->span_m;
    }
    /* Each car is taken to keep its distance from the lane, and a slow approach to leave time for
     * most of a change of lane. */
    float lane = lerpf(plan->lane, plan->wanted_lane, other->closing_mps > 3 ? meeting_s / 4 : 0);
    float astray_m = own.offset_m - racing_line_offset(line, own.distance_m, plan->lane);
    float path_m = racing_line_offset(line, place.distance_m, lane) + astray_m;
    return fabsf(place.offset_m - path_m) - other->span_m;
}

static void follow(const Situation *situation, const Sighting *other, Plan *plan) {
    float speed = situation->speed_mps, braking = situation->ability.braking;
    float free_m = other->gap_m - (other->stranded ? 5 : 1.2f + 0.11f * speed);
    float spare = clampf(0.6f * braking - other->slowing, 1.f, 0.45f * braking);
    float allowed_mps = free_m < 0 ? 0.7f * free_m : minf(sqrtf(2 * spare * free_m), free_m);
    /* Far behind, the other car's braking will be over before it matters. */
    float near = 1 - smoothstepf(0.2f * speed, 0.9f * speed + 5, free_m);
    float most =
        3 * (allowed_mps - other->closing_mps) - near * other->slowing -
        (other->closing_mps > 2 ? spare * minf(other->closing_mps / maxf(allowed_mps, 1), 1) : 0);
    /* Inching forward is the only way to steer round a car that will not move. */
    if (other->stranded && plan->detour > 0 && other->gap_m > 0.7f)
        most = maxf(most, 3 * (2.5f - speed));
    plan->most_acceleration = minf(plan->most_acceleration, most);
}

/* Bounds the sideways speed so that the room beside `other` shrinks no further than ROOM_M. */
static void leave_room(const Sighting *other, Plan *plan) {
    float room_m = fabsf(other->left_m) - other->span_m;
    float towards_mps = maxf(1.8f * (room_m - ROOM_M), -1.5f);
    if (other->left_m > 0)
        plan->most_left_mps = minf(plan->most_left_mps, other->on_road.left_mps + towards_mps);
    else
        plan->least_left_mps = maxf(plan->least_left_mps, other->on_road.left_mps - towards_mps);
    /* When there is no more room to be had, the car that is behind gives way. */
    if (other->ahead_m > 0 && room_m < ROOM_M / 2 && !other->stranded)
        plan->most_acceleration =
            minf(plan->most_acceleration, -other->slowing - 3 * (other->closing_mps + 1));
}

void racecraft_plan(Racecraft *craft, const Situation *situation, const Traffic *traffic,
                    Plan *plan) {
    if (!craft->started) {
        craft->started = true;
        craft->lane = lane_through(situation->line, situation->on_road.place);
    }
    Lookout lookout;
    lookout.count = 0;
    if (!(situation->car->progress.status & STATUS_FINISHED))
        lookout_scan(situation, traffic, &lookout);

    choose_side(craft, situation, &lookout, plan);
    change_lane(craft, situation, plan);
    avoid_hazards(craft, situation, &lookout, plan);
    for (int i = 0; i < lookout.count; i++) {
        const Sighting *other = &lookout.cars[i];
        if (is_alongside(other))
            leave_room(other, plan);
        if (other->ahead_m > 0 && other->gap_m > -0.5f &&
            clearance_m(situation, plan, other) < ROOM_M / 2)
            follow(situation, other, plan);
    }
}
