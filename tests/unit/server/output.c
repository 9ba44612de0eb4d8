/* What the server says of its own pace, and saying it to a reader that is not reading. */
#include <unistd.h>

#include "server/outlet.h"
#include "server/pace.h"
#include "tests/support/party.h"
#include "tests/support/test.h"

TEST(percentiles_are_good_to_two_percent) {
    Pace pace = {0};
    for (int us = 1; us <= 10000; us++)
        pace_note(&pace, us * 1e-6, false);
    assert_near(pace_percentile_us(&pace, 0.5), 5000, 100);
    assert_near(pace_percentile_us(&pace, 0.99), 9900, 200);
}

TEST(ticks_missed_in_a_stall_are_made_up_and_counted_late) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=0", "--bots=1"));
    party_run(party, 1);
    int tick = party_tick(party), late = party->server->meeting.pace.late_ticks;
    party->now_s += 0.51;
    while (server_next_poll_s(party->server) <= party->now_s)
        server_poll(party->server, party->now_s);
    assert_in_range(party_tick(party) - tick, 30, 31);
    assert_in_range(party->server->meeting.pace.late_ticks - late, 29, 31);
    party_free(party);
}

TEST(output_does_not_wait_for_its_reader_and_loses_nothing) {
    enum { LINES = 100000 }; /* far more than a pipe holds */
    int ends[2];
    require(pipe(ends) == 0);
    FILE *writing = fdopen(ends[1], "w"), *reading = fdopen(ends[0], "r");
    FILE *outlet = outlet_open(writing);
    for (int i = 0; i < LINES; i++)
        fprintf(outlet, "%d\n", i);
    fflush(outlet);
    char line[16];
    for (int i = 0; i < LINES; i++)
        require(fgets(line, sizeof line, reading) && strtol(line, NULL, 10) == i);
    fclose(outlet);
    fclose(writing);
    fclose(reading);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_are_good_to_two_percent),
        cmocka_unit_test(ticks_missed_in_a_stall_are_made_up_and_counted_late),
        cmocka_unit_test(output_does_not_wait_for_its_reader_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
