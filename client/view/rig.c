#include "client/view/rig.h"

#include "client/view/sight.h"

const char *const camera_names[] = {"chase", "cockpit", "bumper", "tv", "overhead", "free", NULL};

#define UP ((Vec3){0, 0, 1})
#define FAST_MPS 70.0f      /* the speed at which the chase camera has backed off fully */
#define GROUND_CLEAR_M 0.6f /* the least height of a camera that is not on the car */
#define TV_FRAME_M 8.0f     /* the height of the picture at the car */

/* A subject, and where it is on the track. */
typedef struct {
    const Subject *subject;
    const CarView *car;
    TrackPlace place;
    float elapsed_s;
} Shot;

/* The share of the way that something trailing with this time constant covers. */
static float catch_up(float elapsed_s, float lag_s) {
    return 1 - expf(-elapsed_s / lag_s);
}

static Vec3 direction_of(float heading, float slope) {
    return vec3_normalize(vec3_from_xy(vec2_from_angle(heading), slope));
}

static Viewpoint looking_at(Vec3 eye, Vec3 target, float fov_y_deg) {
    return (Viewpoint){
        .eye = eye, .forward = vec3_normalize(vec3_sub(target, eye)), .fov_y_deg = fov_y_deg};
}

static Vec3 above_ground(const Shot *shot, Vec3 point) {
    Ground ground = track_ground(shot->subject->track, point, shot->place.sample);
    point.z = maxf(point.z, ground.height_m + GROUND_CLEAR_M);
    return point;
}

/* In a slide the camera looks between where the car points and where it is going. */
static void trail(Rig *rig, const Shot *shot) {
    Vec3 forward = quat_apply(shot->car->orientation, (Vec3){1, 0, 0});
    float speed = vec3_length(shot->car->velocity);
    Vec3 course = vec3_normalize(shot->car->velocity);
    float weight =
        0.8f * smoothstepf(3, 12, speed) * smoothstepf(-0.6f, 0.2f, vec3_dot(course, forward));
    Vec3 aim = vec3_normalize(vec3_add_scaled(forward, course, weight));
    float turn = wrap_angle(atan2f(aim.y, aim.x) - rig->heading);
    rig->heading = wrap_angle(rig->heading + turn * catch_up(shot->elapsed_s, 0.17f));
    rig->slope = lerpf(rig->slope, clampf(aim.z, -0.4f, 0.4f), catch_up(shot->elapsed_s, 0.3f));
    rig->speed_mps = lerpf(rig->speed_mps, speed + (shot->car->boosting ? 22 : 0),
                           catch_up(shot->elapsed_s, 0.6f));
}

static Viewpoint chase(Rig *rig, const Shot *shot) {
    const CarSpec *spec = &shot->subject->model->spec;
    float pace = minf(rig->speed_mps / FAST_MPS, 1.3f);
    Vec3 ahead = vec3_scale(direction_of(rig->heading, rig->slope), rig->look_back ? -1 : 1);
    Vec3 pivot = vec3_add_scaled(shot->car->position, UP, spec->size.z);
    Vec3 eye = vec3_add_scaled(pivot, ahead, -(spec->size.x / 2 + 3.7f + 0.9f * pace));
    eye = above_ground(shot, vec3_add_scaled(eye, UP, 1.05f));

    float clear = sight_clear_share(shot->subject->track, pivot, eye, shot->place.sample);
    rig->reach = minf(clear, lerpf(rig->reach, 1, catch_up(shot->elapsed_s, 0.4f)));
    eye = vec3_add_scaled(vec3_lerp(pivot, eye, rig->reach), UP, 0.8f * (1 - rig->reach));
    return looking_at(eye, vec3_add_scaled(pivot, ahead, 2.2f),
                      shot->subject->fov_y_deg + 7 * pace);
}

static Viewpoint on_board(const Subject *subject, Vec3 mount, Vec3 direction) {
    Quat turn = subject->car->orientation;
    return (Viewpoint){.eye = vec3_add(subject->car->position, quat_apply(turn, mount)),
                       .forward = quat_apply(turn, vec3_normalize(direction)),
                       .up = quat_apply(turn, UP),
                       .fov_y_deg = subject->fov_y_deg};
}

static Viewpoint from_tail(const Subject *subject) {
    Vec3 size = subject->model->spec.size;
    return on_board(subject, (Vec3){-size.x / 2 - 0.1f, 0, size.z * 0.8f}, (Vec3){-1, 0, 0});
}

static Viewpoint cockpit(Rig *rig, const Shot *shot) {
    if (rig->look_back)
        return from_tail(shot->subject);
    Viewpoint view = on_board(shot->subject, shot->subject->eyes,
                              (Vec3){1, 0.25f * shot->car->wheel_angle, -0.05f});
    view.near_m = 0.1f;
    return view;
}

static Viewpoint bumper(Rig *rig, const Shot *shot) {
    return rig->look_back
               ? from_tail(shot->subject)
               : on_board(shot->subject, shot->subject->model->spec.bumper_camera, (Vec3){1, 0, 0});
}

static Viewpoint tv(Rig *rig, const Shot *shot) {
    (void)rig;
    const Track *track = shot->subject->track;
    const TrackCamera *camera = &track->cameras[0];
    for (int i = 1; i < track->camera_count; i++)
        if (track_wrap(track, shot->place.distance_m - track->cameras[i].from_m) <
            track_wrap(track, shot->place.distance_m - camera->from_m))
            camera = &track->cameras[i];
    Vec3 target = vec3_add_scaled(shot->car->position, UP, 0.8f);
    float distance_m = vec3_distance(camera->position, target);
    /* The zoom lets the car shrink a little as it leaves, which keeps a sense of depth. */
    float fov_y = 2 * atan2f(TV_FRAME_M / 2 + 0.018f * distance_m, distance_m);
    Viewpoint view = looking_at(camera->position, target, clampf(fov_y / DEGREE, 3, 55));
    view.near_m = 1;
    return view;
}

static Viewpoint overhead(Rig *rig, const Shot *shot) {
    Vec3 ahead = direction_of(rig->heading, 0);
    Vec3 target = vec3_add_scaled(shot->car->position, ahead, 3 + 0.12f * rig->speed_mps);
    Vec3 eye =
        vec3_add_scaled(vec3_add_scaled(target, UP, 34 + 0.25f * rig->speed_mps), ahead, -15);
    Viewpoint view = looking_at(eye, target, 45);
    view.near_m = 2;
    return view;
}

static Viewpoint free_camera(Rig *rig, const Shot *shot) {
    Orbit *orbit = &rig->orbit;
    if (orbit->distance_m == 0)
        *orbit = (Orbit){rig->heading + 135 * DEGREE, 14 * DEGREE, 8};
    if (!orbit->flown)
        orbit->pivot = vec3_add_scaled(shot->car->position, UP, 0.7f);
    Viewpoint view = orbit_viewpoint(orbit);
    return looking_at(above_ground(shot, view.eye), vec3_add(orbit->pivot, view.forward),
                      shot->subject->fov_y_deg);
}

/* Comes down the grid from ahead of the car, passes it on the side with more room, and settles
 * into the chase camera's place. */
static Viewpoint sweep(Rig *rig, const Shot *shot) {
    Viewpoint end = chase(rig, shot);
    float left = smoothstepf(0, 1, rig->sweep), pass = sinf(PI * powf(left, 0.55f));
    Vec3 eye =
        track_point(shot->subject->track, shot->place.distance_m + lerpf(-6, 34, left * left),
                    shot->place.offset_m - copysignf(4.5f * pass, shot->place.offset_m));
    eye.z += 1.5f + 3 * left * left;
    float settled = smoothstepf(0.3f, 0, left);
    Vec3 target = vec3_lerp(vec3_add_scaled(shot->car->position, UP, 0.6f),
                            vec3_add_scaled(end.eye, end.forward, 7), settled);
    return looking_at(vec3_lerp(eye, end.eye, settled), target, lerpf(end.fov_y_deg, 38, left));
}

Viewpoint rig_follow(Rig *rig, const Subject *subject, float elapsed_s) {
    static Viewpoint (*const cameras[CAMERA_COUNT])(Rig *, const Shot *) = {
        chase, cockpit, bumper, tv, overhead, free_camera};
    const Track *track = subject->track;
    const CarView *car = subject->car;
    int hint = (int)(track_wrap(track, car->progress_m) / track->spacing_m) % track->sample_count;
    Shot shot = {subject, car, track_locate(track, car->position, hint), elapsed_s};
    trail(rig, &shot);
    Viewpoint view = rig->sweep > 0 ? sweep(rig, &shot) : cameras[rig->mode](rig, &shot);
    Ground ground = track_ground(track, car->position, shot.place.sample);
    view.focus = vec3_from_xy(vec3_xy(car->position), ground.height_m);
    view.focus_normal = ground.normal;
    if (rig->mode == CAMERA_FREE && rig->orbit.flown)
        view.focus = view.focus_normal = (Vec3){0};
    return view;
}

Viewpoint rig_mirror(const Subject *subject) {
    Viewpoint view = from_tail(subject);
    view.kind = VIEW_MIRROR;
    view.fov_y_deg = 20;
    return view;
}

void rig_select(Rig *rig, CameraMode mode) {
    rig->mode = mode;
    rig->orbit = (Orbit){0};
}

static Vec3 orbit_forward(const Orbit *orbit) {
    return direction_of(orbit->yaw, -tanf(orbit->pitch));
}

void orbit_move(Orbit *orbit, Vec2 turn, float zoom, Vec3 flight) {
    if (orbit->distance_m == 0)
        return;
    orbit->yaw = wrap_angle(orbit->yaw + turn.x);
    orbit->pitch = clampf(orbit->pitch + turn.y, -85 * DEGREE, 85 * DEGREE);
    orbit->distance_m = clampf(orbit->distance_m * zoom, 2, 3000);
    Vec3 left = vec3_from_xy(vec2_left(vec2_from_angle(orbit->yaw)), 0);
    Vec3 way = vec3_add_scaled(vec3_scale(orbit_forward(orbit), flight.x), left, flight.y);
    orbit->pivot = vec3_add(orbit->pivot, vec3_add_scaled(way, UP, flight.z));
    orbit->flown |= vec3_length(flight) > 0;
}

Viewpoint orbit_viewpoint(const Orbit *orbit) {
    Vec3 forward = orbit_forward(orbit);
    return (Viewpoint){.eye = vec3_add_scaled(orbit->pivot, forward, -orbit->distance_m),
                       .forward = forward};
}
