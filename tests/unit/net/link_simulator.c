#include "tests/support/link_simulator.h"

#include "tests/support/test.h"

enum { SENT = 20000, SEND_EVERY_MS = 10 };

typedef struct {
    int received, repeated, overtaken;
    int least_ms, most_ms;
    uint64_t hash; /* of the order of arrival */
} Outcome;

static Outcome try_link(LinkConditions conditions, uint64_t seed) {
    LinkSimulator link = {conditions, {seed}};
    Outcome outcome = {.least_ms = INT32_MAX, .hash = HASH_START};
    bool seen[SENT] = {false};
    int newest = -1;
    for (int now_ms = 0; now_ms < SENT * SEND_EVERY_MS + 1000; now_ms++) {
        int number = now_ms / SEND_EVERY_MS;
        if (now_ms % SEND_EVERY_MS == 0 && number < SENT)
            link_simulator_send(&link, (Bytes){(uint8_t *)&number, sizeof number}, now_ms / 1e3);
        Bytes datagram;
        while (link_simulator_receive(&link, now_ms / 1e3, &datagram)) {
            memcpy(&number, datagram.data, sizeof number);
            outcome.received++;
            outcome.repeated += seen[number];
            outcome.overtaken += number < newest;
            outcome.least_ms = mini(outcome.least_ms, now_ms - number * SEND_EVERY_MS);
            outcome.most_ms = maxi(outcome.most_ms, now_ms - number * SEND_EVERY_MS);
            outcome.hash = hash_bytes(outcome.hash, &number, sizeof number);
            seen[number] = true;
            newest = maxi(newest, number);
        }
    }
    link_simulator_free(&link);
    return outcome;
}

TEST(a_perfect_link_changes_nothing) {
    Outcome outcome = try_link((LinkConditions){0}, 1);
    assert_int_equal(outcome.received, SENT);
    assert_int_equal(outcome.repeated + outcome.overtaken + outcome.most_ms, 0);
}

TEST(delay_jitter_and_loss_are_as_asked) {
    Outcome outcome = try_link(LINK_BAD, 1);
    assert_near(outcome.received, 0.95 * SENT, 0.005 * SENT);
    assert_near(outcome.least_ms, 40, 1);
    assert_near(outcome.most_ms, 60, 1);
}

TEST(duplication_and_reordering_are_as_asked) {
    assert_near(try_link((LinkConditions){.duplication = 0.2}, 1).repeated, 0.2 * SENT,
                0.01 * SENT);
    /* Of those held back by 0 to 50 ms, four in five are held past the next to be sent. */
    assert_near(try_link((LinkConditions){.reordering = 0.05}, 1).overtaken, 0.04 * SENT,
                0.005 * SENT);
}

TEST(the_seed_decides_everything) {
    assert_true(try_link(LINK_BAD, 7).hash == try_link(LINK_BAD, 7).hash);
    assert_true(try_link(LINK_BAD, 7).hash != try_link(LINK_BAD, 8).hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_perfect_link_changes_nothing),
        cmocka_unit_test(delay_jitter_and_loss_are_as_asked),
        cmocka_unit_test(duplication_and_reordering_are_as_asked),
        cmocka_unit_test(the_seed_decides_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
