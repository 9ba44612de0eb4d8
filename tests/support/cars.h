/* Cars for tests, and a rig that drives one alone. */
#pragma once

#include "common/sim/world.h"

enum { TEST_CAR_COUNT = 3 };
extern const char *const test_car_names[TEST_CAR_COUNT];

/* A shipped car with some properties changed: "Mass=900, Engine.Limit=5000", or "". Fails the test
 * if that makes no car. */
CarModel *test_car(const char *name, const char *changes);

typedef struct {
    World world;
    CarModel *model;
    CarState state;
    WorldCar
        car; /* its slipstream and `held` stay as they are set; its impact is the last tick's */
} Rig;

/* The car at the origin of endless level asphalt, heading east. */
Rig rig_create(const char *name, const char *changes, float speed_mps);
void rig_free(Rig *rig);

/* Moves it to a track, which stays the caller's. */
void rig_place(Rig *rig, const Track *track, Vec2 position, float heading, float speed_mps);

/* Holds an input for one tick, or for some time. Fails the test if the state is ever invalid. */
void rig_step(Rig *rig, CarInput input);
void rig_drive(Rig *rig, CarInput input, float seconds);

/* The same, giving the mean acceleration along the car. */
float rig_acceleration(Rig *rig, CarInput input, float seconds);

/* Radians between where a car points and where it goes; positive when its tail is out to the right.
 */
float test_drift_angle(const CarState *state);

/* Of the body's motion and its height, in joules. */
double test_energy(const CarModel *model, const CarState *state);

#define COAST ((CarInput){.assists = ASSIST_ALL})
#define FLAT_OUT ((CarInput){.throttle = PEDAL_MAX, .assists = ASSIST_ALL})
#define FULL_BRAKE ((CarInput){.brake = PEDAL_MAX, .assists = ASSIST_ALL & ~ASSIST_GEARBOX})
