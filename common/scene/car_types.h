/* The car entities of a scene: everything that makes one car differ from another. Lengths are in
 * the model's axes, whose origin is on the ground midway between the axles of the car at rest. */
#pragma once

#include "common/scene/group.h"

enum { GEARS_MAX = 8, TORQUE_POINTS_MAX = 32 };

typedef struct {
    Rows torque; /* rpm, N m at full throttle */
    float idle_rpm, launch_rpm, limit_rpm;
    float inertia;
    float braking_nm;
    int cylinders;
} EngineSpec;

typedef enum { DRIVE_REAR, DRIVE_FRONT, DRIVE_ALL } Drive;

typedef struct {
    Drive drive;
    Rows gears; /* one ratio each */
    float reverse, final_drive;
    float efficiency;
    float shift_s;
    float front_share; /* with all-wheel drive */
    float diff_lock, diff_preload_nm;
} TransmissionSpec;

typedef struct {
    float grip;
    float frequency_hz, damping, anti_roll;
    float travel_m;
    float downforce_m2;
} AxleSpec;

typedef struct {
    float lengthwise_grip;
    float peak_slip, peak_angle_deg;
    float shape, curvature; /* Pacejka's C and E */
    float load_sensitivity;
    float rolling, rolling_rise;
    float inertia;
} TyreSpec;

typedef struct {
    float torque_nm, front_share, handbrake_nm;
} BrakeSpec;

typedef struct {
    float boost, burn_s, refill_s;
} NitroSpec;

typedef struct {
    const char *title, *description;
    const char *model;
    Vec3 size; /* length, width and height above the ground, centred on the origin */
    float clearance_m;
    float wheelbase_m, track_m, wheel_radius_m;
    Vec3 cockpit_camera, bumper_camera, exhaust;
    float mass_kg, front_weight, mass_height_m;
    float drag_coefficient, frontal_area_m2;
    float steer_lock_deg;
    EngineSpec engine;
    TransmissionSpec transmission;
    AxleSpec front, rear;
    TyreSpec tyres;
    BrakeSpec brakes;
    NitroSpec nitro;
} CarSpec;

/* "Car", whose values are a CarSpec. */
extern const EntityType car_type;

/* Ends with NULL. */
extern const EntityType *const car_types[];
