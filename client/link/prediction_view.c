#include "client/link/prediction_view.h"

#define TELEPORT_M 15.f
/* The fade's time constant grows with the offset, so that a large one is a drift and not a dart. */
#define FADE_S 0.05f
#define FADE_S_PER_M 0.05f

Vec3 rotation_between(Quat from, Quat to) {
    Quat turn = quat_mul(to, quat_inverse(from));
    float scale = 2 / copysignf(maxf(fabsf(turn.w), 0.1f), turn.w);
    return vec3_scale((Vec3){turn.x, turn.y, turn.z}, scale);
}

void car_view_in_step(const CarStep *step, float fraction, CarView *view) {
    car_view_from_race(step->after, step->input, view);
    if (step->after->progress.status & STATUS_RESET)
        return;
    const CarState *before = &step->before->state, *after = &step->after->state;
    view->position = vec3_lerp(before->position, after->position, fraction);
    view->orientation = quat_lerp(before->orientation, after->orientation, fraction);
    view->acceleration = vec3_scale(vec3_sub(after->velocity, before->velocity), TICK_HZ);
    fraction = maxf(fraction, 0);
    view->velocity = vec3_lerp(before->velocity, after->velocity, fraction);
    view->wheel_angle = lerpf(before->steer_angle, after->steer_angle, fraction);
    view->rpm = lerpf(before->rpm, after->rpm, fraction);
    for (int i = 0; i < WHEELS; i++)
        view->wheels[i].travel_m = lerpf(before->travel_m[i], after->travel_m[i], fraction);
}

void smoothing_absorb(Smoothing *smoothing, const CarView *old, const CarView *corrected) {
    Vec3 drawn_at = vec3_add(old->position, smoothing->offset_m);
    Quat drawn_facing = quat_integrate(old->orientation, smoothing->turn);
    *smoothing = (Smoothing){vec3_sub(drawn_at, corrected->position),
                             rotation_between(corrected->orientation, drawn_facing)};
    if (vec3_length(smoothing->offset_m) > TELEPORT_M)
        *smoothing = (Smoothing){0};
}

void smoothing_apply(Smoothing *smoothing, float elapsed_s, CarView *view) {
    float kept = expf(-elapsed_s / (FADE_S + FADE_S_PER_M * vec3_length(smoothing->offset_m)));
    smoothing->offset_m = vec3_scale(smoothing->offset_m, kept);
    smoothing->turn = vec3_scale(smoothing->turn, kept);
    view->position = vec3_add(view->position, smoothing->offset_m);
    view->orientation = quat_integrate(view->orientation, smoothing->turn);
}
