#include "common/ai/driver.h"

#include "common/ai/courtesy.h"
#include "common/ai/detour.h"
#include "common/ai/overtaking.h"
#include "common/ai/pedals.h"
#include "common/ai/recovery.h"
#include "common/ai/spacing.h"
#include "common/ai/temperament.h"

#define COOL_DOWN_MPS 25.f
#define COOL_DOWN_BRAKING 2.f /* m/s^2 */

/* An input stays as it is until the command is this many counts away. */
enum { STEER_DEAD_BAND = 8, PEDAL_DEAD_BAND = 3 };

struct Driver {
    const RaceSetup *setup;
    const RacingLine *line;
    DriverOptions options;
    Temperament temperament;
    Overtaking overtaking;
    Detour detour;
    float steering_trim;
    Recovery recovery;
    int32_t decision; /* the number of the last one */
    CarInput input;
};

Driver *driver_create(const RaceSetup *setup, const RacingLine *line, DriverOptions options) {
    Driver *driver = memory_alloc(1, sizeof *driver);
    *driver = (Driver){setup, line, options, temperament_create(setup, options)};
    driver->decision = -1;
    driver->input.assists = ASSIST_ALL;
    return driver;
}

void driver_free(Driver *driver) {
    free(driver);
}

static Situation assess(const Driver *driver, const RaceCar *car, int32_t tick) {
    const CarModel *model = race_setup_model(driver->setup, driver->options.car);
    TrackPlace place = car->progress.place;
    Vec3 forward = car_forward(&car->state);
    float speed = vec3_dot(car->state.velocity, forward);
    PacePoint road = driver->line->par.points[place.sample];
    road.curvature = driver->line->points[place.sample].curvature;
    return (Situation){
        .line = driver->line,
        .model = model,
        .car = car,
        .index = driver->options.car,
        .tick = tick,
        .wet = driver->setup->weather == WEATHER_WET,
        .on_road = road_car(driver->setup->track, model, place, vec2_normalize(vec3_xy(forward)),
                            vec3_xy(car->state.velocity)),
        .speed_mps = speed,
        .ability = pace_ability(&driver->line->par.envelope, &road, speed),
        .lean = GRAVITY * road.bank,
    };
}

static Plan make_plan(Driver *driver, const Situation *situation, const Traffic *traffic) {
    Plan plan = {.most_acceleration = UNBOUNDED};
    temperament_apply(&driver->temperament, situation, &plan);
    if (situation->car->progress.status & STATUS_FINISHED)
        plan_limit(&plan, maxf(COOL_DOWN_MPS - situation->speed_mps, -COOL_DOWN_BRAKING));
    Lookout lookout;
    lookout_scan(situation, traffic, &lookout);
    overtaking_plan(&driver->overtaking, situation, &lookout, &plan);
    courtesy_ease_off(situation, &lookout, &plan);
    spacing_leave_room(&lookout, &plan);
    detour_plan(&driver->detour, situation, &lookout, &plan);
    spacing_follow(situation, &lookout, &plan);
    return plan;
}

static Command decide(Driver *driver, const RaceCar *car, const Traffic *traffic, int32_t tick) {
    if (tick < RACE_COUNTDOWN_TICKS)
        return (Command){.throttle = tick > RACE_COUNTDOWN_TICKS / 2 ? 0.5f : 0};
    Situation situation = assess(driver, car, tick);
    Plan plan = make_plan(driver, &situation, traffic);
    Tracking tracking = steering_track(&situation, &plan);
    Command command = pedals_command(&situation, &plan, &tracking);
    command.steer = steering_command(&situation, tracking.curvature, &driver->steering_trim);
    recovery_apply(&driver->recovery, &situation, &plan, &command);
    return command;
}

/* The count for a command, or the one held if that is near enough. The ends are always reached. */
static int settle(int held, float command, int most, int dead_band) {
    int count = round_to_int(clampf(command, -1, 1) * (float)most);
    bool end = abs(count) == most || (count == 0 && most == PEDAL_MAX);
    return end || abs(count - held) > dead_band ? count : held;
}

static void move_controls(CarInput *input, Command command) {
    input->steer = (int16_t)settle(input->steer, command.steer, STEER_MAX, STEER_DEAD_BAND);
    input->throttle =
        (uint8_t)settle(input->throttle, command.throttle, PEDAL_MAX, PEDAL_DEAD_BAND);
    input->brake = (uint8_t)settle(input->brake, command.brake, PEDAL_MAX, PEDAL_DEAD_BAND);
}

/* A key turns the wheel at the car's own rate and letting go centres it, so the driver holds one
 * while the wheel is short of where it should be. */
static void press_keys(CarInput *input, Command command, const CarState *state) {
    float side = command.steer < 0 ? -1 : 1, wanted = fabsf(command.steer);
    bool steering = wanted > 0.15f && state->steer * side < wanted * 1.4f + 0.18f;
    input->steer = (int16_t)(steering || wanted > 0.9f ? side * STEER_MAX : 0);
    /* At a walking pace even the lightest throttle needs a tap. */
    float light = car_speed(state) < 2 ? 0 : input->throttle ? 0.25f : 0.35f;
    input->throttle = command.throttle > light ? PEDAL_MAX : 0;
    input->brake = command.brake > 0.25f ? PEDAL_MAX : 0;
}

CarInput driver_input(Driver *driver, const RaceCar *car, const Traffic *traffic, int32_t tick) {
    if (tick / DECISION_TICKS == driver->decision)
        return driver->input;
    driver->decision = tick / DECISION_TICKS;
    Command command = decide(driver, car, traffic, tick);
    if (driver->options.keys)
        press_keys(&driver->input, command, &car->state);
    else
        move_controls(&driver->input, command);
    driver->input.buttons = command.buttons;
    return driver->input;
}
