/* A car: the model, which never changes, and the state, which is all that does. docs/vehicle.md
 * gives the equations. */
#pragma once

#include "common/scene/car_types.h"
#include "common/sim/input.h"
#include "common/sim/tyre.h"

typedef struct Track Track;

enum { WHEEL_FL, WHEEL_FR, WHEEL_RL, WHEEL_RR, WHEELS };
enum { GEAR_REVERSE = -1, GEAR_NEUTRAL = 0 };

/* No state is beyond these. */
#define CAR_RANGE_M 1e6f    /* along each axis */
#define CAR_SPEED_MAX 200.f /* m/s along each axis */
#define CAR_SPIN_MAX 30.f   /* rad/s */
#define CAR_TRAVEL_MAX 0.5f /* m, either way */
#define CAR_SLIP_MAX 2.f    /* slip ratio, either way */
#define CAR_WHEEL_SPIN_MAX 4000.f
#define CAR_RPM_MAX 25000.f

/* What follows from a spec for each wheel. */
typedef struct {
    float x[WHEELS], y[WHEELS]; /* from the centre of mass */
    float weight_n[WHEELS];     /* at rest */
    float spring[WHEELS], damper[WHEELS], anti_roll[WHEELS];
    float droop_m[WHEELS], bump_m[WHEELS];
    float grip[WHEELS];
    float drive_share[WHEELS];
    float brake_nm[WHEELS], handbrake_nm[WHEELS];
} WheelConstants;

typedef struct {
    CarSpec spec;
    const char *name; /* of the Car entity: "gt" */
    Scene *scene;     /* holds the spec's texts and rows, and the car's materials and lights */

    Vec3 centre_of_mass;       /* in the model's axes */
    Vec3 box_centre, box_half; /* the collision box, likewise */
    float reach_m;             /* no part of the box is further from the centre of mass */
    Vec3 inertia;              /* kg m^2 about each axis */
    float corner_mass_kg;      /* the least that a push at each of the four tyres has to move */
    WheelConstants wheels;
    TyreCurve tyre;
    int gear_count;
    float ratios[GEARS_MAX + 1];      /* by gear, with the final drive; see car_gear_ratio */
    float upshift_mps[GEARS_MAX + 1]; /* by gear: where the next one pulls harder */
    float peak_torque_nm, peak_power_w;
} CarModel;

/* Loads a car by name or from a .scene file with one Car in it. NULL on failure. */
CarModel *car_model_load(const char *name_or_file, Error *error);
/* Takes over the scene, and frees it on failure. */
CarModel *car_model_from_scene(Scene *scene, Error *error);
/* Likewise, for a scene whose `car` is known to be sound. */
CarModel *car_model_build(Scene *scene, const Entity *car);
/* Appends the car with every property written out. */
void car_model_pack(const CarModel *model, Buffer *out);
/* Reads exactly what car_model_pack wrote. The bytes are untrusted. NULL on failure. */
CarModel *car_model_unpack(Bytes packed, Error *error);
/* NULL is allowed. */
void car_model_free(CarModel *model);

/* A wheel's hub in the model's axes, at rest; suspension travel raises it. */
Vec3 car_wheel_position(const CarModel *model, int wheel);
/* Turns of the engine for one of the wheels: negative in reverse, 0 in neutral. */
float car_gear_ratio(const CarModel *model, int gear);
/* The engine's torque at full throttle. */
float car_engine_torque(const CarModel *model, float rpm);

/* What the car did in its last tick. */
typedef enum {
    CAR_NITRO_BURNING = 1 << 0,
    CAR_ABS_ACTIVE = 1 << 1,
    CAR_TRACTION_ACTIVE = 1 << 2,
    CAR_AT_REST = 1 << 3, /* exactly still */
    CAR_AIRBORNE = 1 << 4,
    CAR_FLAGS_ALL = (1 << 5) - 1,
} CarFlag;

/* Has no padding and no pointers, so it can be copied, compared, hashed and sent as bytes. */
typedef struct {
    Vec3 position; /* of the model's origin */
    Quat orientation;
    Vec3 velocity; /* of the centre of mass, in the world's axes */
    Vec3 spin;     /* rad/s, in the world's axes */

    float wheel_spin[WHEELS]; /* rad/s, forwards positive */
    float travel_m[WHEELS];   /* compression from rest */
    float load_n[WHEELS];     /* 0 in the air */
    float slip_ratio[WHEELS]; /* -1 when locked, positive when driving */
    float slip_angle[WHEELS]; /* radians, positive when the tyre pushes the car to its left */

    float steer;           /* -1 to 1: the input after its rate limit */
    float steer_angle;     /* radians of the front wheels, left positive */
    float throttle, brake; /* 0 to 1, as applied: the pedals swap when an automatic reverses */
    float rpm;
    float nitro;   /* the tank, 0 to 1 */
    float shift_s; /* until the gear change in progress ends */

    int32_t sample;          /* the nearest road sample: the hint for the track's queries */
    uint8_t surface[WHEELS]; /* the Surface under each wheel */
    int8_t gear;
    uint8_t buttons;     /* those held in the last tick */
    uint8_t flags;       /* CarFlag bits */
    uint8_t still_ticks; /* for how long it has barely moved */
} CarState;

/* A car at rest in first gear with a full tank, standing on the ground under `position` and facing
 * `heading` (radians anticlockwise from east). `sample` is a road sample nearby. */
CarState car_place(const CarModel *model, const Track *track, Vec3 position, float heading,
                   int sample);

/* Sets the car rolling straight ahead in the gear that suits the speed. */
void car_set_speed(const CarModel *model, CarState *state, float speed_mps);

/* Whether a state that came from outside is safe to step. Every state that world_step makes is. */
bool car_state_valid(const CarModel *model, const Track *track, const CarState *state);

static inline Vec3 car_forward(const CarState *state) {
    return quat_apply(state->orientation, (Vec3){1, 0, 0});
}

/* Along the car: negative when it goes backwards. */
static inline float car_speed(const CarState *state) {
    return vec3_dot(state->velocity, car_forward(state));
}
