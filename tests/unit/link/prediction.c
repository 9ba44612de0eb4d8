/* What a driver sees over simulated links, against what the server ran. */
#include "tests/support/test.h"
#include "tests/support/virtual_race.h"

enum { CARS = 6, OWN = 3 };

#define COUNTDOWN_S ((double)RACE_COUNTDOWN_TICKS / TICK_HZ)

/* Every car has a network driver, and every other one is on keys. */
static VirtualRace *full_field(LinkConditions link, bool reckless) {
    VirtualRace *race = virtual_race_create((BotRaceOptions){.cars = CARS, .laps = -1, .seed = 1});
    for (int i = 0; i < CARS; i++)
        virtual_race_join(race, (OWN + i) % CARS, link, i % 2)->reckless = reckless;
    return race;
}

static PredictionStats stats(const VirtualRace *race) {
    return prediction_stats(race->drivers[OWN]->prediction);
}

static const CarView *own_view(const VirtualRace *race) {
    return &prediction_moment(race->drivers[OWN]->prediction)->cars[OWN];
}

static void assert_tracks(LinkConditions link, double own_m, double rivals_m) {
    VirtualRace *race = full_field(link, false);
    virtual_race_run(race, 15);
    TrackingErrors errors = tracking_errors(&race->tracking);
    assert_true(errors.rivals_near > 2);
    assert_near(errors.own_m, 0, own_m);
    assert_near(errors.rivals_m, 0, rivals_m);
    for (int car = 0; car < CARS; car++) {
        assert_int_equal(race->drivers[car]->frames_altered, 0);
        assert_int_equal(prediction_stats(race->drivers[car]->prediction).mismatches, 0);
    }
    virtual_race_free(race);
}

TEST(cars_are_drawn_where_the_server_will_have_them) {
    assert_tracks(LINK_LAN, 0.02, 0.05);
    assert_tracks(LINK_BAD, 0.25, 0.30);
}

TEST(duplication_and_reordering_alter_no_frame) {
    assert_tracks((LinkConditions){0.02, 0.01, 0.1, .duplication = 0.3, .reordering = 0.3}, 0.25,
                  0.30);
}

TEST(a_hash_is_enough_while_drafting_even_when_snapshots_are_lost) {
    VirtualRace *race = full_field(LINK_LAN, false);
    race->drivers[OWN]->down.conditions.loss = 0.3;
    virtual_race_run(race, COUNTDOWN_S);
    int exact_before = stats(race).exact_states, changes = 0, slipstream = 0;
    for (int i = 0; i < 15 * TICK_HZ; i++) {
        virtual_race_run(race, TICK_S);
        changes += race->server->race->slipstreams[OWN] != slipstream;
        slipstream = race->server->race->slipstreams[OWN];
    }
    assert_true(changes > 5);
    assert_int_equal(stats(race).mismatches, 0);
    assert_in_range(stats(race).exact_states - exact_before, 0, 15 * TICK_HZ / 20);
    virtual_race_free(race);
}

TEST(the_own_car_answers_on_the_next_tick_at_any_latency) {
    for (int round_trip_ms = 0; round_trip_ms <= 600; round_trip_ms += 200) {
        VirtualRace *race = virtual_race_create((BotRaceOptions){.cars = CARS});
        VirtualDriver *driver =
            virtual_race_join(race, OWN, (LinkConditions){round_trip_ms / 2e3}, false);
        CarInput controls = {.throttle = PEDAL_MAX / 4, .assists = ASSIST_GEARBOX};
        driver->manual = &controls;
        driver->frame_s = 0.002;
        virtual_race_run(race, COUNTDOWN_S + 1);
        int32_t pressed_tick = driver->input_tick + 1;
        assert_true(own_view(race)->wheel_angle == 0);

        controls.steer = STEER_MAX;
        virtual_race_run(race, TICK_S + 2 * driver->frame_s);
        assert_true(own_view(race)->wheel_angle > 0);
        while (race->server->race->tick < pressed_tick) {
            assert_int_equal(race->server->race->inputs[OWN].steer, 0);
            virtual_race_run(race, TICK_S / 2);
        }
        assert_int_equal(race->server->race->inputs[OWN].steer, STEER_MAX);
        virtual_race_free(race);
    }
}

/* The furthest that each car has moved between two pictures, beyond what its velocity explains. */
typedef struct {
    Moment last;
    float jumps_m[CARS];
} JumpWatch;

static void watch_jumps(VirtualDriver *driver, void *context) {
    JumpWatch *watch = context;
    const Moment *moment = prediction_moment(driver->prediction);
    float elapsed_s = (float)(moment->time_s - watch->last.time_s);
    for (int car = 0; car < watch->last.car_count; car++) {
        const CarView *before = &watch->last.cars[car], *after = &moment->cars[car];
        Vec3 velocity = vec3_lerp(before->velocity, after->velocity, 0.5f);
        Vec3 expected = vec3_add_scaled(before->position, velocity, elapsed_s);
        if (!(after->status & STATUS_GHOST))
            watch->jumps_m[car] =
                maxf(watch->jumps_m[car], vec3_distance(after->position, expected));
    }
    watch->last = *moment;
}

static void start_watching(VirtualRace *race, JumpWatch *watch) {
    race->drivers[OWN]->frame_s = 1.0 / 120;
    race->drivers[OWN]->watch = watch_jumps;
    race->drivers[OWN]->context = watch;
}

TEST(a_brawl_on_a_bad_link_is_drawn_truly_and_without_jumps) {
    VirtualRace *race = full_field(LINK_BAD, true);
    JumpWatch watch = {0};
    start_watching(race, &watch);
    virtual_race_run(race, 20);
    TrackingErrors errors = tracking_errors(&race->tracking);
    assert_true(errors.contacts >= 3);
    assert_near(errors.own_m, 0, 0.25);
    assert_near(errors.rivals_m, 0, 0.50);
    assert_int_equal(stats(race).mismatches, 0);
    for (int car = 0; car < CARS; car++)
        assert_near(watch.jumps_m[car], 0, 0.15);
    virtual_race_free(race);
}

TEST(a_state_that_differs_unannounced_is_found_by_its_hash_and_eased_in) {
    VirtualRace *race = full_field(LINK_BAD, false);
    virtual_race_run(race, COUNTDOWN_S + 2);
    JumpWatch watch = {0};
    start_watching(race, &watch);
    CarState *truth = &race->server->race->cars[OWN].state;
    truth->position = vec3_add(truth->position, car_forward(truth));
    virtual_race_run(race, 1);
    int mismatches = stats(race).mismatches;
    assert_in_range(mismatches, 1, 15);
    assert_near(watch.jumps_m[OWN], 0.08, 0.07);

    race->tracking.drawn.count = 0;
    virtual_race_run(race, 1);
    assert_int_equal(stats(race).mismatches, mismatches);
    assert_near(tracking_errors(&race->tracking).own_m, 0, 0.05);
    virtual_race_free(race);
}

TEST(the_own_car_hits_a_rival_before_the_server_can_say_so) {
    VirtualRace *race = virtual_race_create((BotRaceOptions){.cars = CARS});
    for (int i = 0; i < CARS; i++) {
        static const CarInput ram = {.throttle = PEDAL_MAX, .assists = ASSIST_ALL}, parked = {0};
        virtual_race_join(race, (OWN + i) % CARS, (LinkConditions){0.1}, false)->manual =
            i == 0 ? &ram : &parked;
    }
    virtual_race_run(race, COUNTDOWN_S);
    float top_mps = 0;
    while (vec3_length(own_view(race)->velocity) > top_mps - 2) {
        require(race->now_s < 10);
        top_mps = maxf(top_mps, vec3_length(own_view(race)->velocity));
        virtual_race_run(race, TICK_S);
    }
    assert_int_equal(race->tracking.contacts.count, 0);
    virtual_race_run(race, 0.2);
    assert_true(race->tracking.contacts.count > 0);
    virtual_race_free(race);
}

TEST(a_distant_rival_is_drawn_in_the_player_s_time_too) {
    VirtualRace *race = virtual_race_create((BotRaceOptions){.cars = OWN + 1});
    VirtualDriver *driver = virtual_race_join(race, OWN, (LinkConditions){0.05}, false);
    driver->manual = &(CarInput){0};
    virtual_race_run(race, COUNTDOWN_S + 7);
    const Moment *moment = prediction_moment(driver->prediction);
    CarView drawn = moment->cars[0];
    double tick = race_tick(moment->time_s);
    assert_true(vec3_distance(drawn.position, own_view(race)->position) > 60);
    assert_true(vec3_length(drawn.velocity) > 10);

    while (race->server->race->tick < tick)
        virtual_race_run(race, TICK_S / 2);
    const CarState *truth = &race->server->race->cars[0].state;
    float past_s = (float)(race->server->race->tick - tick) * TICK_S;
    Vec3 then = vec3_add_scaled(truth->position, truth->velocity, -past_s);
    assert_near(vec3_distance(drawn.position, then), 0, 0.5);
    virtual_race_free(race);
}

TEST(a_reset_is_shown_at_once_and_not_as_a_slide) {
    VirtualRace *race = full_field(LINK_BAD, false);
    virtual_race_run(race, COUNTDOWN_S + 5);
    race->drivers[OWN]->manual = race->drivers[OWN - 1]->manual =
        &(CarInput){.buttons = BUTTON_RESET};
    virtual_race_run(race, 0.25);
    for (int car = OWN - 1; car <= OWN; car++) {
        const CarView *view = &prediction_moment(race->drivers[OWN]->prediction)->cars[car];
        assert_int_equal(race->server->frame.cars[car].values[CHANNEL_RESETS], 1);
        assert_near(vec3_distance(view->position, race->server->race->cars[car].state.position), 0,
                    0.05);
    }
    virtual_race_free(race);
}

/* After a second to settle, the picture is true and the inputs are in time. */
static void assert_recovers(VirtualRace *race) {
    virtual_race_run(race, 1.5);
    race->tracking.drawn.count = 0;
    PredictionStats before = stats(race);
    virtual_race_run(race, 2);
    assert_true(stats(race).snapshots - before.snapshots > 100);
    assert_near(tracking_errors(&race->tracking).own_m, 0, 0.1);
    assert_in_range(stats(race).exact_states - before.exact_states, 0, 30);
    assert_int_equal(race->drivers[OWN]->frames_altered, 0);
}

TEST(a_driver_who_rejoins_mid_race_takes_over_the_car) {
    VirtualRace *race = full_field(LINK_BAD, false);
    virtual_race_run(race, COUNTDOWN_S + 2);
    virtual_race_join(race, OWN, LINK_BAD, false);
    assert_recovers(race);
    virtual_race_free(race);
}

TEST(a_link_that_is_cut_for_longer_than_any_baseline_lasts_recovers) {
    VirtualRace *race = full_field(LINK_BAD, false);
    VirtualDriver *driver = race->drivers[OWN];
    virtual_race_run(race, 1);
    driver->up.conditions.loss = driver->down.conditions.loss = 1;
    virtual_race_run(race, 6);
    assert_true(stats(race).silence_s > 5 && stats(race).lead_s < 1);
    driver->up.conditions = driver->down.conditions = LINK_BAD;
    assert_recovers(race);
    virtual_race_free(race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cars_are_drawn_where_the_server_will_have_them),
        cmocka_unit_test(duplication_and_reordering_alter_no_frame),
        cmocka_unit_test(a_hash_is_enough_while_drafting_even_when_snapshots_are_lost),
        cmocka_unit_test(the_own_car_answers_on_the_next_tick_at_any_latency),
        cmocka_unit_test(a_brawl_on_a_bad_link_is_drawn_truly_and_without_jumps),
        cmocka_unit_test(a_state_that_differs_unannounced_is_found_by_its_hash_and_eased_in),
        cmocka_unit_test(the_own_car_hits_a_rival_before_the_server_can_say_so),
        cmocka_unit_test(a_distant_rival_is_drawn_in_the_player_s_time_too),
        cmocka_unit_test(a_reset_is_shown_at_once_and_not_as_a_slide),
        cmocka_unit_test(a_driver_who_rejoins_mid_race_takes_over_the_car),
        cmocka_unit_test(a_link_that_is_cut_for_longer_than_any_baseline_lasts_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
