#include "tests/support/cars.h"

#include "common/track/track.h"
#include "tests/support/test.h"

const char *const test_car_names[TEST_CAR_COUNT] = {"gt", "coupe", "hatch"};

CarModel *test_car(const char *name, const char *changes) {
    Error error;
    Path path;
    Scene *scene = scene_create_content();
    assert_ok(path_find_named("cars", name, &path, &error) && scene_load(scene, path.text, &error),
              error);
    while (*changes) {
        int length = (int)strcspn(changes, ",");
        Path assignment = path_format("%s.%.*s", name, length, changes);
        assert_ok(scene_assign(scene, assignment.text, &error), error);
        changes += length + strspn(changes + length, ", ");
    }
    CarModel *model = car_model_from_scene(scene, &error);
    assert_ok(model, error);
    return model;
}

Rig rig_create(const char *name, const char *changes, float speed_mps) {
    Rig rig = {.model = test_car(name, changes)};
    rig_place(&rig, NULL, (Vec2){0, 0}, 0, speed_mps);
    return rig;
}

void rig_free(Rig *rig) {
    car_model_free(rig->model);
}

void rig_place(Rig *rig, const Track *track, Vec2 position, float heading, float speed_mps) {
    rig->world.track = track;
    rig->state = car_place(rig->model, track, vec3_from_xy(position, 0), heading, TRACK_NO_HINT);
    if (speed_mps != 0)
        car_set_speed(rig->model, &rig->state, speed_mps);
}

void rig_step(Rig *rig, CarInput input) {
    rig->car.model = rig->model;
    rig->car.state = &rig->state;
    rig->car.input = input;
    world_step(&rig->world, &rig->car, 1);
    require(car_state_valid(rig->model, rig->world.track, &rig->state));
}

void rig_drive(Rig *rig, CarInput input, float seconds) {
    for (int ticks = round_to_int(seconds * TICK_HZ); ticks > 0; ticks--)
        rig_step(rig, input);
}

float rig_acceleration(Rig *rig, CarInput input, float seconds) {
    float before = car_speed(&rig->state);
    rig_drive(rig, input, seconds);
    return (car_speed(&rig->state) - before) / seconds;
}

float test_drift_angle(const CarState *state) {
    Vec3 velocity = quat_apply(quat_inverse(state->orientation), state->velocity);
    return atan2f(-velocity.y, velocity.x);
}

double test_energy(const CarModel *model, const CarState *state) {
    Vec3 spin = quat_apply(quat_inverse(state->orientation), state->spin);
    double height = state->position.z + quat_apply(state->orientation, model->centre_of_mass).z;
    return model->spec.mass_kg *
               (vec3_dot(state->velocity, state->velocity) / 2 + GRAVITY * height) +
           vec3_dot(spin, vec3_mul(model->inertia, spin)) / 2;
}
