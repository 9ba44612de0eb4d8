#include "common/frame/snapshot.h"

#include "common/base/random.h"
#include "common/frame/snapshot_coder.h"
#include "tests/support/bot_race.h"
#include "tests/support/test.h"

static int32_t any_number(Random *random) {
    int32_t bits = (int32_t)random_next(random);
    return bits / (int32_t)(1 << random_below(random, 31));
}

TEST(any_numbers_are_read_back) {
    Random random = {1};
    Buffer coded = {0};
    for (int trial = 0; trial < 3000; trial++) {
        int32_t numbers[40] = {INT32_MIN, INT32_MAX};
        int count = random_below(&random, COUNT_OF(numbers));
        int percent = 1 + random_below(&random, 99);
        for (int i = trial % 3; i < count; i++)
            numbers[i] = random_below(&random, 100) < trial % 100 ? any_number(&random) : 0;
        coded.size = 0;
        RangeCoder writer = range_coder_writer(&coded);
        NumberModel model = number_model(percent, 2);
        for (int i = 0; i < count; i++)
            range_coder_number(&writer, &model, numbers[i]);
        range_coder_finish(&writer);

        RangeCoder reader = range_coder_reader(buffer_bytes(&coded));
        model = number_model(percent, 2);
        for (int i = 0; i < count; i++)
            assert_int_equal(range_coder_number(&reader, &model, 0), numbers[i]);
    }
    buffer_free(&coded);
}

TEST(the_coder_comes_near_the_entropy) {
    enum { COUNT = 20000 };
    Random random = {2};
    Buffer coded = {0};
    RangeCoder writer = range_coder_writer(&coded);
    NumberModel model = number_model(50, 1);
    for (int i = 0; i < COUNT; i++) {
        int draw = random_below(&random, 20);
        range_coder_number(&writer, &model, draw == 0 ? -1 : draw == 1);
    }
    range_coder_finish(&writer);
    double entropy_bits = -(0.9 * log2(0.9) + 0.1 * log2(0.05));
    assert_near(8.0 * (double)coded.size / COUNT, entropy_bits, 0.03 * entropy_bits);
    buffer_free(&coded);
}

/* Returns the size. */
static size_t assert_round_trip(const FrameHistory *history, Baseline baseline,
                                const Frame *frame) {
    Buffer coded = {0};
    snapshot_encode(history, baseline, frame, &coded);
    Frame decoded = {frame->tick, frame->car_count};
    assert_true(snapshot_decode(history, baseline, buffer_bytes(&coded), &decoded));
    assert_memory_equal(decoded.cars, frame->cars, (size_t)frame->car_count * sizeof(CarFrame));
    size_t size = coded.size;
    buffer_free(&coded);
    return size;
}

static void scramble(Frame *frame, Random *random) {
    for (int id = 0; id < CHANNEL_COUNT; id++) {
        const Channel *channel = &channels[id];
        for (int car = 0; car < frame->car_count && channel_is_due(channel, frame->tick); car++) {
            int32_t *value = &frame->cars[car].values[id];
            *value = channel_limit(channel, (int64_t)*value + any_number(random));
        }
    }
}

TEST(any_frame_is_read_back_against_any_baseline) {
    FrameHistory *history = memory_alloc(1, sizeof *history);
    Random random = {3};
    Frame frame = {.car_count = 5};
    int seen[PREDICTOR_POINTS + 1] = {0};
    for (; frame.tick < 1500; frame.tick++) {
        scramble(&frame, &random);
        frame_history_add(history, &frame);
        int32_t newest = frame.tick - 1 - random_below(&random, SNAPSHOT_HISTORY + 5);
        uint32_t held = (uint32_t)random_next(&random) | 1;
        Baseline baseline = snapshot_choose_baseline(history, frame.tick, newest, held);
        for (int i = 0; i < baseline.count; i++)
            assert_true(held >> (i * baseline.spacing) & 1);
        assert_round_trip(history, baseline, &frame);
        seen[baseline.count]++;
    }
    for (int count = 0; count <= PREDICTOR_POINTS; count++)
        assert_true(seen[count] > 0);
    free(history);
}

TEST(a_racing_car_takes_under_five_bytes) {
    enum { CARS = 16, TICKS = 15 * TICK_HZ };
    FrameHistory *history = memory_alloc(1, sizeof *history);
    BotRace *race = bot_race_create((BotRaceOptions){.cars = CARS, .keys = CARS / 2});
    size_t bytes = 0;
    for (int tick = 1; tick <= RACE_COUNTDOWN_TICKS + TICKS; tick++) {
        bot_race_step(race);
        const Frame *frame = frame_history_add(history, &race->frame);
        size_t size = assert_round_trip(
            history, snapshot_choose_baseline(history, tick, tick - 1, UINT16_MAX), frame);
        bytes += tick > RACE_COUNTDOWN_TICKS ? size : 0;
    }
    assert_true(bytes < 5 * CARS * TICKS);
    bot_race_free(race);
    free(history);
}

TEST(a_snapshot_whose_baseline_is_missing_is_refused) {
    FrameHistory *history = memory_alloc(1, sizeof *history);
    frame_history_add(history, &(Frame){.tick = 10, .car_count = 1});
    Frame frame = {.tick = 11, .car_count = 1};
    assert_true(snapshot_decode(history, (Baseline){1, 1}, (Bytes){0}, &frame));
    assert_false(snapshot_decode(history, (Baseline){2, 1, 4}, (Bytes){0}, &frame));
    frame.tick += SNAPSHOT_HISTORY;
    assert_false(snapshot_decode(history, (Baseline){1, 1}, (Bytes){0}, &frame));
    free(history);
}

TEST(any_exact_state_is_read_back_with_or_without_a_base) {
    Random random = {4};
    Buffer coded = {0};
    RaceCar base = {0}, car = {0}, decoded;
    for (int trial = 0; trial < 500; trial++, base = car, coded.size = 0) {
        for (int i = 0; i < trial; i++) {
            int at = random_below(&random, sizeof car);
            ((uint8_t *)&car)[at] = (uint8_t)random_next(&random);
        }
        const RaceCar *against = trial % 2 ? &base : NULL;
        snapshot_encode_car(against, &car, &coded);
        snapshot_decode_car(against, buffer_bytes(&coded), &decoded);
        assert_memory_equal(&decoded, &car, sizeof car);
    }
    buffer_free(&coded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_numbers_are_read_back),
        cmocka_unit_test(the_coder_comes_near_the_entropy),
        cmocka_unit_test(any_frame_is_read_back_against_any_baseline),
        cmocka_unit_test(a_racing_car_takes_under_five_bytes),
        cmocka_unit_test(a_snapshot_whose_baseline_is_missing_is_refused),
        cmocka_unit_test(any_exact_state_is_read_back_with_or_without_a_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
