/* The feed against a scripted driver, who need not keep to the rules. */
#include "common/net/feed.h"

#include "common/net/feed_datagram.h"
#include "tests/support/bot_race.h"
#include "tests/support/link_simulator.h"
#include "tests/support/test.h"

enum { SERIAL = 5, RUN_TICKS = RACE_COUNTDOWN_TICKS + 2 * TICK_HZ };

static const CarInput flat_out = {.throttle = PEDAL_MAX, .assists = ASSIST_ALL};

typedef struct {
    BotRace *server;
    Race *race;
    Feed *feed;
    Buffer packed;
} Rig;

static Rig rig_create(void) {
    Rig rig = {bot_race_create((BotRaceOptions){0})};
    rig.race = rig.server->race;
    rig.feed = feed_create(rig.race, SERIAL);
    feed_attach(rig.feed, 0);
    feed_publish(rig.feed, &rig.server->frame);
    return rig;
}

static void rig_free(Rig *rig) {
    feed_free(rig->feed);
    bot_race_free(rig->server);
    buffer_free(&rig->packed);
}

static Bytes pack(Rig *rig, InputDatagram datagram) {
    rig->packed.size = 0;
    inputs_pack(&datagram, &rig->packed);
    return buffer_bytes(&rig->packed);
}

static Receipt up_to_date(const Rig *rig) {
    return (Receipt){rig->race->tick, 1, rig->race->tick};
}

static void give(Rig *rig, Receipt receipt, int32_t tick, CarInput input) {
    assert_true(
        feed_receive(rig->feed, 0, pack(rig, (InputDatagram){SERIAL, receipt, tick, 1, {input}})));
}

/* Returns the input applied. */
static CarInput step(Rig *rig) {
    CarInput input = feed_input(rig->feed, 0);
    bot_race_step_with(rig->server, &input);
    feed_publish(rig->feed, &rig->server->frame);
    return input;
}

static SnapshotDatagram snapshot(Rig *rig) {
    SnapshotDatagram read;
    assert_true(snapshot_datagram_unpack(feed_snapshot(rig->feed, 0), rig->race->tick, &read));
    return read;
}

/* How far a driver gets at full throttle, sending `rate` datagrams a tick on a clock that runs
 * `haste` times too fast and starts `lead` ticks ahead. */
static float distance_driven(LinkConditions conditions, int rate, int haste, int lead) {
    Rig rig = rig_create();
    LinkSimulator link = {conditions, {1}};
    float start_m = rig.race->cars[0].progress.lap_distance_m;
    for (int tick = 0; tick < RUN_TICKS; tick++) {
        for (int i = 0; i < rate; i++) {
            int32_t claimed = maxi(tick * haste + i % haste + lead, 1);
            InputDatagram datagram = {SERIAL, up_to_date(&rig), claimed, 1, {flat_out}};
            link_simulator_send(&link, pack(&rig, datagram), tick * TICK_S);
        }
        Bytes arrived;
        while (link_simulator_receive(&link, tick * TICK_S, &arrived))
            feed_receive(rig.feed, 0, arrived);
        step(&rig);
    }
    float distance_m = rig.race->cars[0].progress.lap_distance_m - start_m;
    link_simulator_free(&link);
    rig_free(&rig);
    return distance_m;
}

TEST(no_way_of_sending_inputs_makes_a_car_faster) {
    LinkConditions perfect = {0};
    LinkConditions chaos = {0.05, 0.04, .duplication = 0.5, .reordering = 0.5};
    float honest_m = distance_driven(perfect, 1, 1, 1);
    assert_true(honest_m > 5);
    assert_true(distance_driven(perfect, 20, 1, 1) == honest_m);
    assert_true(distance_driven(perfect, 1, 1, 50) == honest_m);
    assert_true(distance_driven(chaos, 3, 1, 20) == honest_m);
    assert_true(distance_driven(chaos, 1, 1, -10) <= honest_m);
    assert_true(distance_driven(perfect, 2, 2, 1) <= honest_m);
    assert_true(distance_driven(chaos, 10, 10, 1) <= honest_m);
}

TEST(each_input_is_applied_at_its_own_tick_and_the_first_to_arrive_stands) {
    Rig rig = rig_create();
    for (int16_t tick = 5; tick >= 1; tick--) {
        give(&rig, up_to_date(&rig), tick, (CarInput){.steer = tick});
        give(&rig, up_to_date(&rig), tick, (CarInput){.steer = 100});
    }
    for (int tick = 1; tick <= 5; tick++)
        assert_int_equal(step(&rig).steer, tick);
    rig_free(&rig);
}

TEST(a_missing_input_is_held_for_half_a_second_and_then_let_go) {
    Rig rig = rig_create();
    give(&rig, up_to_date(&rig), 1, flat_out);
    for (int tick = 1; tick <= TICK_HZ; tick++) {
        CarInput input = step(&rig);
        assert_int_equal(input.throttle, tick <= 1 + TICK_HZ / 2 ? PEDAL_MAX : 0);
        assert_int_equal(input.assists, ASSIST_ALL);
    }
    rig_free(&rig);
}

TEST(a_tap_of_the_gear_lever_that_comes_late_acts_once) {
    Rig rig = rig_create();
    for (int i = 0; i < 5; i++)
        step(&rig);
    CarInput tap = {.buttons = BUTTON_SHIFT_UP};
    InputDatagram late = {SERIAL, up_to_date(&rig), 4, 4, {{0}, tap, tap, {0}}};
    int presses = 0;
    for (int i = 0; i < 5; i++) {
        assert_true(feed_receive(rig.feed, 0, pack(&rig, late)));
        presses += step(&rig).buttons == BUTTON_SHIFT_UP;
    }
    assert_int_equal(presses, 1);
    rig_free(&rig);
}

TEST(another_race_s_inputs_and_receipts_from_the_future_change_nothing) {
    Rig rig = rig_create();
    feed_receive(rig.feed, 0, pack(&rig, (InputDatagram){SERIAL - 1, {0}, 1, 1, {flat_out}}));
    assert_false(
        feed_receive(rig.feed, 0, pack(&rig, (InputDatagram){SERIAL, {9}, 1, 1, {flat_out}})));
    assert_int_equal(step(&rig).throttle, 0);
    assert_int_equal(snapshot(&rig).baseline.count, 0);
    rig_free(&rig);
}

/* One tick with an input in time. */
static SnapshotDatagram exchange(Rig *rig, Receipt receipt) {
    give(rig, receipt, rig->race->tick + 1, flat_out);
    step(rig);
    return snapshot(rig);
}

TEST(exact_state_follows_a_substituted_input_until_it_is_acknowledged) {
    Rig rig = rig_create();
    assert_true(snapshot(&rig).has_exact);
    assert_false(exchange(&rig, up_to_date(&rig)).has_exact);
    Receipt before = up_to_date(&rig);
    step(&rig);
    assert_true(snapshot(&rig).has_exact);
    for (int i = 0; i < 3; i++)
        assert_true(exchange(&rig, before).has_exact);
    assert_false(exchange(&rig, up_to_date(&rig)).has_exact);
    rig_free(&rig);
}

TEST(exact_state_answers_a_reported_mismatch_against_the_last_agreed_state) {
    Rig rig = rig_create();
    for (int i = 0; i < 10; i++)
        exchange(&rig, up_to_date(&rig));
    SnapshotDatagram answer = exchange(&rig, (Receipt){10, 1, 8});
    assert_true(answer.has_exact);
    assert_int_equal(answer.exact_age, 3);

    answer = exchange(&rig, (Receipt){11, 1, NO_TICK});
    assert_true(answer.has_exact && answer.exact_age == 0);
    RaceCar car;
    snapshot_decode_car(NULL, answer.exact, &car);
    assert_memory_equal(&car, &rig.race->cars[0], sizeof car);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_way_of_sending_inputs_makes_a_car_faster),
        cmocka_unit_test(each_input_is_applied_at_its_own_tick_and_the_first_to_arrive_stands),
        cmocka_unit_test(a_missing_input_is_held_for_half_a_second_and_then_let_go),
        cmocka_unit_test(a_tap_of_the_gear_lever_that_comes_late_acts_once),
        cmocka_unit_test(another_race_s_inputs_and_receipts_from_the_future_change_nothing),
        cmocka_unit_test(exact_state_follows_a_substituted_input_until_it_is_acknowledged),
        cmocka_unit_test(exact_state_answers_a_reported_mismatch_against_the_last_agreed_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
