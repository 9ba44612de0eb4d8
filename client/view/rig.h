/* The camera rig: where each kind of camera stands to follow a car. */
#pragma once

#include "client/render/renderer.h"
#include "common/frame/moment.h"

typedef enum {
    CAMERA_CHASE,
    CAMERA_COCKPIT,
    CAMERA_BUMPER,
    CAMERA_TV,
    CAMERA_OVERHEAD,
    CAMERA_FREE,
    CAMERA_COUNT,
} CameraMode;

/* Ends with NULL. */
extern const char *const camera_names[];

/* The free camera circles a pivot, which rides with the car until the camera flies. */
typedef struct {
    float yaw, pitch; /* of the line of sight; pitch is positive downwards */
    float distance_m; /* 0 until it is first used */
    bool flown;
    Vec3 pivot;
} Orbit;

/* All zero is a chase camera. */
typedef struct {
    CameraMode mode;
    bool look_back;
    float sweep; /* what is left of the opening sweep: from 1 down to 0 */
    Orbit orbit;

    /* These trail the car, so that the picture swings and stays steady. */
    float heading, slope, speed_mps;
    float reach; /* the share of its distance that scenery leaves the chase camera */
} Rig;

typedef struct {
    const Track *track;
    const CarModel *model;
    const CarView *car;
    Vec3 eyes; /* the driver's, in the model's axes */
    float fov_y_deg;
} Subject;

/* Follows the subject over `elapsed_s`. After a cut, pass INFINITY, and nothing trails. */
Viewpoint rig_follow(Rig *rig, const Subject *subject, float elapsed_s);

/* The rear-view mirror's viewpoint, all but its area. */
Viewpoint rig_mirror(const Subject *subject);

/* Changes the camera, and brings the free one back to the car. */
void rig_select(Rig *rig, CameraMode mode);

/* Turns by radians, multiplies the distance, and flies by metres forward, left and up. */
void orbit_move(Orbit *orbit, Vec2 turn, float zoom, Vec3 flight);
Viewpoint orbit_viewpoint(const Orbit *orbit);
