/* Garbage, floods and silent connections, beside a driver who must not notice them. */
#include <malloc.h>
#include <unistd.h>

#include "common/base/random.h"
#include "tests/support/party.h"
#include "tests/support/rogue.h"
#include "tests/support/test.h"

typedef struct {
    Party *party;
    Link *driver;
    int port;
} Target;

static Target target_start(void) {
    Target target = {party_start(ARGUMENTS("--no-record", "--players=1", "--laps=99"))};
    target.driver = party_driver(target.party, "Ana");
    target.port = endpoint_status(target.party->server->endpoint).port;
    party_run(target.party, 4);
    return target;
}

static void target_check_unharmed(Target *target) {
    party_run(target->party, 0.5);
    assert_int_equal(link_state(target->driver), LINK_JOINED);
    assert_int_equal(prediction_stats(link_prediction(target->driver)).snapshots_missed, 0);
    assert_int_equal(link_state(party_driver(target->party, "Newcomer")), LINK_JOINED);
    party_free(target->party);
}

static void run_with(Target *target, Rogue *rogue, int ticks) {
    for (int i = 0; i < ticks; i++) {
        rogue_poll(rogue);
        party_step(target->party);
    }
}

static Rogue connect_rogue(Target *target, bool says_hello) {
    Rogue rogue = rogue_dial(target->port, WIRE_VERSION, 1);
    PARTY_UNTIL(target->party, (rogue_poll(&rogue), rogue.peer));
    if (says_hello)
        rogue_send_message(&rogue, MESSAGE_HELLO, &(Hello){"Rogue", .spectator = true});
    run_with(target, &rogue, 10);
    return rogue;
}

static uint32_t await_drop(Target *target, Rogue *rogue) {
    PARTY_UNTIL(target->party, (rogue_poll(rogue), rogue->dropped));
    rogue_close(rogue);
    return rogue->word;
}

TEST(another_version_is_told_which_one_the_server_has) {
    Target target = target_start();
    Rogue rogue = rogue_dial(target.port, WIRE_VERSION + (1 << 12), 1);
    Error text;
    reason_describe(await_drop(&target, &rogue), &text);
    assert_contains(text.text, "different version: protocol 1 and simulation");
    target_check_unharmed(&target);
}

TEST(garbage_of_any_size_is_ignored) {
    Target target = target_start();
    int udp = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in to = address_to_socket((Address){htonl(INADDR_LOOPBACK), target.port});
    static uint8_t noise[9000];
    Random random = {1};
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        for (int i = 0; i < 50; i++) {
            for (int byte = 0; byte < 64; byte++)
                noise[byte] = (uint8_t)random_next(&random);
            size_t size = i ? (size_t)random_below(&random, 64) : sizeof noise;
            sendto(udp, noise, size, 0, (struct sockaddr *)&to, sizeof to);
        }
        party_step(target.party);
    }
    close(udp);
    target_check_unharmed(&target);
}

TEST(nonsense_a_servers_message_or_a_flood_gets_its_sender_dropped) {
    static const uint8_t huge_array[] = {MESSAGE_SAY, 0xdd, 0xff, 0xff, 0xff, 0xff};
    Target target = target_start();
    for (int kind = 0; kind < 4; kind++) {
        Rogue rogue = connect_rogue(&target, kind > 0);
        if (kind == 0)
            rogue_send_message(&rogue, MESSAGE_SAY, &(ChatLine){.text = "before hello"});
        if (kind == 1)
            rogue_send(&rogue, (Bytes){huge_array, sizeof huge_array});
        if (kind == 2)
            rogue_send_message(&rogue, MESSAGE_RACE_END, &(RaceEnd){0});
        for (int i = 0; kind == 3 && i < 500; i++)
            rogue_send_message(&rogue, MESSAGE_CHOICE, &(Choice){0});
        assert_int_equal(await_drop(&target, &rogue), REASON_MISBEHAVED);
    }
    assert_int_equal(party_count(target.party, "chat"), 0);
    target_check_unharmed(&target);
}

TEST(an_oversized_message_is_never_taken_in) {
    Target target = target_start();
    Rogue rogue = connect_rogue(&target, true);
    static const uint8_t big[60000];
    rogue_send(&rogue, (Bytes){big, sizeof big});
    await_drop(&target, &rogue);
    assert_int_equal(rogue.word, REASON_LOST);
    target_check_unharmed(&target);
}

TEST(a_connection_that_never_says_hello_is_dropped) {
    Target target = target_start();
    Rogue rogue = connect_rogue(&target, false);
    double since_s = target.party->now_s;
    await_drop(&target, &rogue);
    assert_near(target.party->now_s - since_s, 10, 2);
    target_check_unharmed(&target);
}

TEST(more_silent_connections_than_slots_lock_nobody_out_and_hold_no_memory) {
    Target target = target_start();
    size_t heap_bytes[3];
    for (int wave = 0; wave < COUNT_OF(heap_bytes); wave++) {
        for (int batch = 0; batch < SERVER_SLOTS / 100 + 2; batch++) {
            Rogue rogue = rogue_dial(target.port, WIRE_VERSION, 100);
            run_with(&target, &rogue, batch % 2 ? 1 : 3); /* half never finish connecting */
            enet_host_destroy(rogue.host);
        }
        heap_bytes[wave] = mallinfo2().uordblks;
    }
    assert_true(heap_bytes[2] < heap_bytes[0] + (128 << 10));
    double since_s = target.party->now_s;
    assert_int_equal(link_state(party_driver(target.party, "Ben")), LINK_JOINED);
    assert_true(target.party->now_s < since_s + 2);
    target_check_unharmed(&target);
}

TEST(a_closing_server_repeats_a_goodbye_that_was_lost) {
    Target target = target_start();
    Rogue rogue = connect_rogue(&target, true);
    run_with(&target, &rogue, TICK_HZ);
    server_close(target.party->server, 10);
    while (endpoint_status(target.party->server->endpoint).connections > 0)
        run_with(&target, &rogue, 1);
    char lost[2048];
    while (recv(rogue.host->socket, lost, sizeof lost, MSG_DONTWAIT) > 0)
        continue;
    assert_int_equal(await_drop(&target, &rogue), REASON_CLOSED);
    party_free(target.party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_version_is_told_which_one_the_server_has),
        cmocka_unit_test(a_closing_server_repeats_a_goodbye_that_was_lost),
        cmocka_unit_test(garbage_of_any_size_is_ignored),
        cmocka_unit_test(nonsense_a_servers_message_or_a_flood_gets_its_sender_dropped),
        cmocka_unit_test(an_oversized_message_is_never_taken_in),
        cmocka_unit_test(a_connection_that_never_says_hello_is_dropped),
        cmocka_unit_test(more_silent_connections_than_slots_lock_nobody_out_and_hold_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
