#include "common/ai/spacing.h"

/* Rates, in 1/s. */
#define ROOM_RATE 1.f /* at which spare room at the side may be used up */
#define GAP_RATE 1.6f /* likewise a spare gap ahead */
#define BACK_OFF_RATE 0.7f
#define CLOSING_RATE 4.f /* at which an excess of closing speed is taken out */

#define LEAST_GAP_M 1.2f
#define STANDING_GAP_M 3.5f /* enough to steer round a car that never moves off */
#define HEADWAY_S 0.12f
#define QUEUE_HEADWAY_S 0.1f
#define FOLLOWING_S 0.6f
/* At the very limit, nothing would be left if the car ahead braked early. */
#define FOLLOWING_PACE 0.97f

static void leave_room(const Sighting *other, Plan *plan) {
    Side side = other->left_m < 0 ? SIDE_RIGHT : SIDE_LEFT;
    float sign = side_sign(side), room_m = fabsf(other->left_m) - other->span_m;
    float left_mps = other->left_mps + sign * maxf(ROOM_RATE * (room_m - ROOM_M), -1.5f);
    Flank *flank = &plan->flanks[side];
    if (!flank->present || sign * left_mps < sign * flank->left_mps)
        *flank = (Flank){true, left_mps, other->curvature};
    /* When there is no more room to be had, the car that is behind gives way. */
    if (other->ahead_m > 0 && room_m < ROOM_M / 2 && !other->stranded)
        plan_limit(plan, -other->slowing - 3 * (other->closing_mps + 1));
}

void spacing_leave_room(const Lookout *lookout, Plan *plan) {
    for (const Sighting *other = lookout->cars; other < lookout_end(lookout); other++) {
        if (other->alongside)
            leave_room(other, plan);
        plan->blocked_behind |= other->ahead_m < 0 && other->gap_m < LEAST_GAP_M &&
                                fabsf(other->left_m) < other->span_m + ROOM_M / 2;
    }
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
    float slot_m = 2 * situation->model->box_half.x + LEAST_GAP_M + QUEUE_HEADWAY_S * speed;
    float free_m =
        other->gap_m -
        lerpf(STANDING_GAP_M, LEAST_GAP_M, smoothstepf(0, 3, other->on_road.onward_mps)) -
        HEADWAY_S * speed - (float)between * slot_m;
    float spare = minf(maxf(0.9f * braking - other->slowing, 0.5f), 0.45f * braking);
    float allowed_mps =
        free_m < 0 ? BACK_OFF_RATE * free_m : minf(sqrtf(2 * spare * free_m), GAP_RATE * free_m);
    float most = CLOSING_RATE * (allowed_mps - other->closing_mps);
    if (other->closing_mps > 2)
        most -= spare * minf(other->closing_mps / maxf(allowed_mps, 1), 1);
    /* Far behind, the other car's braking will be over before it matters. */
    float far = smoothstepf(0.2f * fabsf(speed), 0.9f * fabsf(speed) + 2, free_m);
    plan_limit(plan, most - other->slowing * (1 - far));
    if (other->gap_m < FOLLOWING_S * speed)
        plan->pace = minf(plan->pace, FOLLOWING_PACE);
}

void spacing_follow(const Situation *situation, const Lookout *lookout, Plan *plan) {
    int between = 0;
    for (const Sighting *other = lookout->cars; other < lookout_end(lookout); other++)
        if (!other->stranded && sighting_is_ahead(other) && is_in_the_way(situation, plan, other))
            follow(situation, other, between++, plan);
}
