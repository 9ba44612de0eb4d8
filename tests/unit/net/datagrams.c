/* The bytes of input and snapshot datagrams, as docs/netcode.md gives them. */
#include "common/net/feed_datagram.h"
#include "tests/support/test.h"

// clang-format off
static const uint8_t input_bytes[] = {
    3,                /* serial */
    0x10, 0x27, 0,    /* newest frame: 10,000 */
    0xfd, 0xff,       /* held */
    2,                /* verified two ticks before */
    0x15, 0x27, 0,    /* last input: 10,005 */
    0x27, 0xff, 0xff, 63, 15,
    0,
    0x1c, 0, 40, 4,
};

static const uint8_t snapshot_bytes[] = {
    0x10, 0x37,       /* serial 3; tick 10,000 modulo 4,096 */
    3,                /* baseline age */
    0x3c,             /* three frames four apart, slipstreams, exact state */
    0xfe,             /* the newest input is two ticks late */
    0xcd, 0xab,       /* hash */
    5, 6,             /* slipstreams */
    9, 2, 0xe1, 0xe2, /* exact state */
    0xf1, 0xf2, 0xf3, /* frame */
};
// clang-format on

TEST(an_input_datagram_has_the_documented_bytes) {
    CarInput first = {.steer = -1, .throttle = 63, .assists = ASSIST_ALL};
    CarInput last = {.steer = -1, .brake = 40, .buttons = BUTTON_SHIFT_UP, .assists = ASSIST_ALL};
    InputDatagram datagram = {19, {10000, 0xfffd, 9998}, 10005, 3, {first, first, last}},
                  read = {0};
    Buffer packed = {0};
    inputs_pack(&datagram, &packed);
    assert_int_equal(packed.size, sizeof input_bytes);
    assert_memory_equal(packed.data, input_bytes, sizeof input_bytes);

    datagram.serial = 3;
    assert_true(inputs_unpack(buffer_bytes(&packed), &read));
    assert_memory_equal(&read, &datagram, sizeof read);
    buffer_free(&packed);
}

TEST(malformed_input_datagrams_are_refused) {
    static const struct {
        int at;
        uint8_t value;
    } faults[] = {
        {0, RACE_SERIALS},       {10, 0x67 /* no such member */},
        {12, 1 /* steer 511 */}, {13, PEDAL_MAX + 1},
        {14, ASSIST_ALL + 1},    {18, PEDAL_MAX + 1},
        {19, BUTTON_ALL + 1},
    };
    InputDatagram read;
    uint8_t bytes[sizeof input_bytes + INPUTS_MAX] = {0};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        memcpy(bytes, input_bytes, sizeof input_bytes);
        bytes[faults[i].at] = faults[i].value;
        assert_false(inputs_unpack((Bytes){bytes, sizeof input_bytes}, &read));
    }
    memcpy(bytes, input_bytes, sizeof input_bytes);
    for (size_t size = 0; size <= sizeof bytes; size++) {
        bool whole = size == 15 || size == 16 || (size >= 20 && size <= 20 + INPUTS_MAX - 3);
        assert_int_equal(inputs_unpack((Bytes){bytes, size}, &read), whole);
    }
}

TEST(a_snapshot_datagram_has_the_documented_bytes) {
    SnapshotDatagram read;
    assert_true(
        snapshot_datagram_unpack((Bytes){snapshot_bytes, sizeof snapshot_bytes}, 9990, &read));
    assert_int_equal(read.serial, 3);
    assert_int_equal(read.tick, 10000);
    assert_memory_equal(&read.baseline, (&(Baseline){3, 3, 4}), sizeof(Baseline));
    assert_int_equal(read.input_tick, 9998);
    assert_int_equal(read.car_hash, 0xabcd);
    assert_true(read.slipstreams.size == 2 && read.slipstreams.data[0] == 5);
    assert_true(read.has_exact && read.exact_age == 9 && read.exact.size == 2);
    assert_true(read.frame.size == 3 && read.frame.data[0] == 0xf1);

    Buffer packed = {0};
    snapshot_datagram_pack(&read, &packed);
    assert_int_equal(packed.size, sizeof snapshot_bytes);
    assert_memory_equal(packed.data, snapshot_bytes, sizeof snapshot_bytes);
    buffer_free(&packed);
    for (size_t size = 0; size < sizeof snapshot_bytes - 3; size++)
        assert_false(snapshot_datagram_unpack((Bytes){snapshot_bytes, size}, 9990, &read));
}

TEST(ticks_survive_the_wrap_of_their_low_bits_all_day) {
    Buffer packed = {0};
    for (int32_t tick = 4090; tick < LIMIT_RECORDING_S * TICK_HZ; tick += 4097) {
        SnapshotDatagram relative = {.tick = tick, .baseline = {1, 20}}, read;
        SnapshotDatagram alone = {.tick = tick, .has_exact = true};
        packed.size = 0;
        snapshot_datagram_pack(&relative, &packed);
        for (int off = -500; off <= 500; off += 100) {
            assert_true(snapshot_datagram_unpack(buffer_bytes(&packed), tick + off, &read));
            assert_int_equal(read.tick, tick);
        }
        packed.size = 0;
        snapshot_datagram_pack(&alone, &packed);
        assert_true(snapshot_datagram_unpack(buffer_bytes(&packed), NO_TICK, &read));
        assert_int_equal(read.tick, tick);
    }
    buffer_free(&packed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_datagram_has_the_documented_bytes),
        cmocka_unit_test(malformed_input_datagrams_are_refused),
        cmocka_unit_test(a_snapshot_datagram_has_the_documented_bytes),
        cmocka_unit_test(ticks_survive_the_wrap_of_their_low_bits_all_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
