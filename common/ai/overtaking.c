#include "common/ai/overtaking.h"

#include "common/ai/courtesy.h"
#include "common/ai/defence.h"

#define LANE_CHANGE_MPS 1.7f /* sideways */
#define LONGEST_ATTACK_S 7.f /* without drawing alongside */

#define REST_S 3.f
#define COMMITMENT_S 1.5f /* a move once begun is not a feint */
#define LEAST_MERIT 2.f

static float sign_of(float value) {
    return value < 0 ? -1.f : 1.f;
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

/* Whether a car is in the next lane, or soon will be. */
static bool side_is_taken(const Lookout *lookout, float side) {
    for (const Sighting *other = lookout->cars; other < lookout_end(lookout); other++) {
        float towards_m = other->left_m * side;
        if (towards_m > 0.5f * other->span_m && towards_m < 2.2f * other->span_m &&
            other->gap_m < 2 + 1.5f * maxf(other->closing_mps, 0))
            return true;
    }
    return false;
}

/* The nearest car ahead that is worth pulling out for: one that the driver is catching, or that is
 * holding it under its own pace. */
static const Sighting *find_quarry(const Overtaking *overtaking, const Situation *situation,
                                   const Lookout *lookout, const Plan *plan) {
    for (const Sighting *other = lookout->cars; other < lookout_end(lookout); other++) {
        if (other->ahead_m <= 0 || other->stranded)
            continue;
        const LinePoint *there = &situation->line->points[other->on_road.place.sample];
        float spare_mps = there->speed_mps * plan->pace - other->on_road.onward_mps;
        float gain_mps = minf(other->closing_mps, spare_mps + 3);
        float reach_m = 3 + 0.16f * situation->speed_mps + 2.5f * maxf(gain_mps, 0);
        if (overtaking->side)
            return other->gap_m < reach_m + 3 ? other : NULL;
        return other->gap_m < reach_m && (spare_mps > 2 || gain_mps > 0.7f) ? other : NULL;
    }
    return NULL;
}

/* The side to take to pass `quarry`, or 0 to stay in line. */
static int choose_attack(Overtaking *overtaking, const Situation *situation, const Lookout *lookout,
                         const Sighting *quarry) {
    if (!quarry || overtaking->resting_s > 0)
        return 0;
    if (overtaking->attack_s > LONGEST_ATTACK_S) {
        overtaking->resting_s = REST_S;
        return 0;
    }
    int best = 0;
    float best_merit = LEAST_MERIT;
    for (int side = -1; side <= 1; side += 2) {
        if (side != overtaking->side && side_is_taken(lookout, (float)side))
            continue;
        float merit = merit_of_side(situation, quarry, (float)side) +
                      (side == overtaking->side ? LEAST_MERIT : 0);
        if (merit > best_merit) {
            best = side;
            best_merit = merit;
        }
    }
    return best;
}

/* The side on which to wait for a car that is lapping the driver: not the one that it is taking, or
 * else the one that leaves more of the racing line free. */
static int choose_refuge(const Overtaking *overtaking, const Situation *situation,
                         const Lookout *lookout, const Sighting *lapper) {
    if (overtaking->side)
        return overtaking->side;
    float distance_m = situation->on_road.place.distance_m + 1.5f * situation->speed_mps;
    float leftward_m = racing_line_offset(situation->line, distance_m, 1) +
                       racing_line_offset(situation->line, distance_m, -1) -
                       2 * racing_line_offset(situation->line, distance_m, 0);
    bool pulled_out = fabsf(lapper->left_m) > 0.25f * lapper->span_m;
    float side = sign_of(pulled_out ? -lapper->left_m : leftward_m);
    return side_is_taken(lookout, side) ? 0 : (int)side;
}

static void defend(Overtaking *overtaking, const Situation *situation, const Lookout *lookout) {
    Defence defence = defence_consider(situation, lookout);
    if (!defence.side || side_is_taken(lookout, (float)defence.side))
        return;
    overtaking->side = defence.side;
    overtaking->held_s = defence.hold_s;
}

static void choose_side(Overtaking *overtaking, const Situation *situation, const Lookout *lookout,
                        Plan *plan) {
    bool beside[SIDE_COUNT] = {0};
    for (const Sighting *other = lookout->cars; other < lookout_end(lookout); other++) {
        if (!other->stranded && other->alongside)
            beside[other->left_m > 0 ? SIDE_LEFT : SIDE_RIGHT] = true;
    }
    const Sighting *lapper = courtesy_find_lapper(situation, lookout);
    overtaking->held_s -= DECISION_S;
    overtaking->resting_s -= DECISION_S;
    overtaking->attack_s += DECISION_S;
    if (beside[SIDE_LEFT] || beside[SIDE_RIGHT]) {
        overtaking->side = beside[SIDE_RIGHT] - beside[SIDE_LEFT];
        overtaking->held_s = 0.4f;
        overtaking->attack_s = 0;
    } else if (lapper) {
        overtaking->side = choose_refuge(overtaking, situation, lookout, lapper);
        overtaking->held_s = 0.4f;
    } else if (overtaking->held_s <= 0) {
        const Sighting *quarry = find_quarry(overtaking, situation, lookout, plan);
        int side = choose_attack(overtaking, situation, lookout, quarry);
        overtaking->held_s = side && side != overtaking->side ? COMMITMENT_S : 0.2f;
        overtaking->side = side;
        if (!side)
            defend(overtaking, situation, lookout);
    }
    if (!overtaking->side)
        overtaking->attack_s = 0;
    plan->attacking = overtaking->side != 0 && !lapper;
}

/* Moves towards the chosen lane at a steady sideways speed. */
static void change_lane(Overtaking *overtaking, const Situation *situation, Plan *plan) {
    if (overtaking->lane != (float)overtaking->side) {
        float distance_m = situation->on_road.place.distance_m + 0.5f * situation->speed_mps;
        float side = overtaking->lane != 0 ? sign_of(overtaking->lane) : (float)overtaking->side;
        float width_m = fabsf(racing_line_offset(situation->line, distance_m, side) -
                              racing_line_offset(situation->line, distance_m, 0));
        float step = LANE_CHANGE_MPS * DECISION_S / maxf(width_m, 1.5f);
        overtaking->lane =
            clampf((float)overtaking->side, overtaking->lane - step, overtaking->lane + step);
    }
    plan->lane = overtaking->lane;
    plan->wanted_lane = (float)overtaking->side;
}

void overtaking_plan(Overtaking *overtaking, const Situation *situation, const Lookout *lookout,
                     Plan *plan) {
    if (!overtaking->started) {
        overtaking->started = true;
        overtaking->lane = lane_through(situation->line, situation->on_road.place);
    }
    choose_side(overtaking, situation, lookout, plan);
    change_lane(overtaking, situation, plan);
}
