#include "common/ai/racecraft.h"

#define LANE_CHANGE_MPS 1.7f /* sideways */
#define LONGEST_ATTACK_S 7.f /* without drawing alongside */

static float sign_of(float value) {
    return value < 0 ? -1.f : 1.f;
}

/* Whether the cars overlap lengthwise now, or will before either could do much about it. */
static bool is_alongside(const Sighting *other) {
    return other->gap_m < (other->stranded ? 0 : 1) + 0.8f * maxf(other->closing_mps, 0) &&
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

/* Whether the driver's path runs into a car ahead. Each car is taken to keep its distance from the
 * lane, and a fast approach from far off to leave time for most of a change of lane. */
static bool is_in_the_way(const Situation *situation, const Plan *plan, const Sighting *other) {
    const RacingLine *line = situation->line;
    TrackPlace own = situation->on_road.place, place = other->on_road.place;
    float meeting_s = other->closing_mps > 3 ? clampf(other->gap_m / other->closing_mps, 0, 3) : 0;
    float lane = lerpf(plan->lane, plan->wanted_lane, meeting_s / 4);
    float astray_m = own.offset_m - racing_line_offset(line, own.distance_m, plan->lane);
    float path_m = racing_line_offset(line, place.distance_m, lane) + astray_m;
    float miss_m = fabsf(place.offset_m - lerpf(path_m, own.offset_m, plan->detour));
    return miss_m < other->span_m + ROOM_M / 2;
}

/* Keeps the closing speed to what the brakes could lose even while the other car slows, and
 * leaves road for the cars in `between`, which must slow for it too. */
static void follow(const Situation *situation, const Sighting *other, int between, Plan *plan) {
    float speed = situation->speed_mps, braking = situation->ability.braking;
    float free_m = other->gap_m - (1.2f + 0.12f * speed);
    free_m -= (float)between * (2 * situation->model->box_half.x + 1.2f + 0.1f * speed);
    float spare = clampf(0.9f * braking - other->slowing, 0.5f, 0.45f * braking);
    float allowed_mps = free_m < 0 ? 0.7f * free_m : minf(sqrtf(2 * spare * free_m), 1.6f * free_m);
    float most = 4.f * (allowed_mps - other->closing_mps);
    if (other->closing_mps > 2)
        most -= spare * minf(other->closing_mps / maxf(allowed_mps, 1), 1);
    /* Far behind, the other car's braking will be over before it matters. */
    most -= other->slowing * (1 - smoothstepf(0.2f * speed, 0.9f * speed + 2, free_m));
    plan->most_acceleration = minf(plan->most_acceleration, most);
}

static void follow_queue(const Situation *situation, const Lookout *lookout, Plan *plan) {
    int between = 0;
    for (const Sighting *other = lookout->cars; other < lookout->cars + lookout->count; other++) {
        if (other->stranded || other->ahead_m <= 0 || other->gap_m < -0.5f ||
            !is_in_the_way(situation, plan, other))
            continue;
        /* A driver who is at the limit already has nothing left if the car ahead brakes early. */
        if (other->gap_m < 0.6f * situation->speed_mps)
            plan->pace = minf(plan->pace, 0.97f);
        follow(situation, other, between++, plan);
    }
}

/* Bounds the sideways speed so that the room beside `other` shrinks no further than ROOM_M. */
static void leave_room(const Sighting *other, Plan *plan) {
    float room_m = fabsf(other->left_m) - other->span_m;
    float towards_mps = maxf(1.f * (room_m - ROOM_M), -1.5f);
    float side = sign_of(other->left_m), left_mps = other->left_mps + side * towards_mps;
    Flank *flank = &plan->flanks[side > 0 ? SIDE_LEFT : SIDE_RIGHT];
    if (!flank->present || side * left_mps < side * flank->left_mps)
        *flank = (Flank){true, left_mps, other->curvature};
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
    for (const Sighting *other = lookout.cars; other < lookout.cars + lookout.count; other++)
        if (is_alongside(other))
            leave_room(other, plan);
    detour_plan(&craft->detour, situation, &lookout, plan);
    follow_queue(situation, &lookout, plan);
}
