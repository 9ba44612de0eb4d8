#include "common/ai/recovery.h"

#define PATIENCE_S 20.f
#define PROGRESS_M 15.f
#define MANOEUVRE_MPS 4.f
#define REVERSING_MPS 3.f

/* A car on its roof or beyond a missed gate will not get better with time. */
static bool needs_reset(Recovery *recovery, const Situation *situation) {
    const RaceCar *car = situation->car;
    float distance_m = situation->on_road.place.distance_m;
    float progress_m = track_gap(situation->line->track, recovery->furthest_m, distance_m);
    bool upset = situation->speed_mps < 2 && mat3_from_quat(car->state.orientation).z.z < 0.4f;
    bool hopeless = upset || car->progress.status & STATUS_MISSED_CHECKPOINT;
    recovery->lost_s += hopeless ? 10 * DECISION_S : DECISION_S;
    if (!hopeless && (progress_m > PROGRESS_M || progress_m < -10 * PROGRESS_M)) {
        recovery->furthest_m = distance_m;
        recovery->lost_s = 0;
    }
    if (recovery->lost_s < PATIENCE_S)
        return false;
    *recovery = (Recovery){.furthest_m = distance_m};
    return true;
}

/* The angle from the car's nose to a point on its path a little way on; left is positive. */
static float bearing(const Situation *situation, const Plan *plan) {
    const RoadCar *own = &situation->on_road;
    float lane_m = racing_line_offset(situation->line, own->place.distance_m, plan->lane);
    float across_m = lerpf(lane_m, plan->detour_m, plan->detour) - own->place.offset_m;
    Vec2 aim = {plan->detour > 0 ? 4 : 12, clampf(across_m, -10, 10)};
    return det_atan2(vec2_cross(own->facing, aim), vec2_dot(own->facing, aim));
}

/* Whether going on in a direction (1 forwards, -1 backwards) would soon meet the barrier. */
static bool nears_barrier(const Situation *situation, float direction) {
    const RoadCar *own = &situation->on_road;
    float reach_m = situation->model->box_half.x + 1 + 0.4f * fabsf(situation->speed_mps);
    float offset_m = own->place.offset_m + direction * own->facing.y * reach_m;
    const RoadSide *sides = situation->line->track->samples[own->place.sample].sides;
    return direction * own->facing.y * offset_m > 0 &&
           fabsf(offset_m) > sides[offset_m > 0 ? SIDE_LEFT : SIDE_RIGHT].runoff_m;
}

static Command back_up(Recovery *recovery, const Situation *situation, const Plan *plan,
                       float turn) {
    float speed = situation->speed_mps;
    recovery->backed_s += DECISION_S;
    recovery->reversing_s -= DECISION_S;
    bool done = fabsf(turn) < 1 || fabsf(speed) < 0.2f;
    bool no_room = plan->blocked_behind || (speed < -0.5f && nears_barrier(situation, -1));
    if (no_room || (recovery->backed_s > 2 && done)) {
        recovery->reversing_s = 0;
        return (Command){0};
    }
    /* Behind a stopped car only distance helps; otherwise the nose swings towards the path. */
    bool straight = speed > 0.5f || (plan->detour > 0 && fabsf(turn) < 1);
    /* The brake pedal stops the car, and then drives it backwards. */
    return (Command){.steer = straight ? 0 : clampf(-3 * turn, -1, 1),
                     .brake = speed > -REVERSING_MPS ? 0.6f : 0};
}

/* The wheels take a while to turn, and there is no distance to spare. */
static bool is_waiting_for_lock(const Situation *situation, const Plan *plan, float steer) {
    float wanted = steer * situation->model->spec.steer_lock_deg * DEGREE;
    return plan->detour > 0 && situation->speed_mps < 1 &&
           fabsf(wanted - situation->car->state.steer_angle) > 0.25f;
}

void recovery_apply(Recovery *recovery, const Situation *situation, const Plan *plan,
                    Command *command) {
    const CarState *state = &situation->car->state;
    const RoadCar *own = &situation->on_road;
    float speed = situation->speed_mps;
    if (needs_reset(recovery, situation)) {
        *command = (Command){.buttons = BUTTON_RESET};
        return;
    }
    float sliding_mps = vec2_length(vec3_xy(state->velocity));
    if (speed > MANOEUVRE_MPS && speed > 0.7f * sliding_mps && own->facing.x > 0.3f &&
        recovery->reversing_s <= 0) {
        recovery->blocked_s = 0;
        return;
    }
    if (sliding_mps > 2 * MANOEUVRE_MPS) {
        /* In a spin, both feet in: a car that slides straight is one that others can miss. */
        bool reverse = state->gear == GEAR_REVERSE;
        *command = (Command){.brake = !reverse, .throttle = reverse};
        return;
    }
    float turn = bearing(situation, plan);
    if (recovery->reversing_s > 0) {
        *command = back_up(recovery, situation, plan, turn);
        return;
    }
    if (fabsf(turn) > 1)
        *command =
            (Command){.steer = turn > 0 ? 1 : -1, .throttle = speed < MANOEUVRE_MPS ? 0.4f : 0};
    if (is_waiting_for_lock(situation, plan, command->steer))
        command->throttle = 0;
    if (state->gear == GEAR_REVERSE)
        *command = (Command){.steer = command->steer, .throttle = 0.6f};

    /* Waiting in a queue is not being blocked, unless there is a way round to steer for. */
    bool trying = command->throttle > 0 || plan->detour > 0;
    recovery->blocked_s = trying && fabsf(speed) < 0.5f ? recovery->blocked_s + DECISION_S : 0;
    bool cornered = fabsf(turn) > 1 && speed > 0.5f && nears_barrier(situation, 1);
    if (recovery->blocked_s > 1.5f || cornered) {
        recovery->reversing_s = 4;
        recovery->backed_s = recovery->blocked_s = 0;
    }
}
