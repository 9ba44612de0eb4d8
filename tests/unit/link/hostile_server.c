/* A client against a server that means it harm. */
#include <glob.h>
#include <malloc.h>

#include "client/link/stint.h"
#include "common/replay/header.h"
#include "tests/support/bot_race.h"
#include "tests/support/rogue.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

enum { PATIENCE_STEPS = 100000 };

typedef struct {
    Rogue rogue;
    Link *link;
    double now_s;
    int steps;
} Duel;

static void duel_step(Duel *duel) {
    require(duel->steps++ < PATIENCE_STEPS);
    rogue_poll(&duel->rogue);
    link_poll(duel->link, duel->now_s += 1e-4);
}

static Duel duel_start(void) {
    Duel duel = {rogue_listen(), .now_s = 1000};
    Error error;
    Path folder = test_path("recordings");
    duel.link = link_open(&(LinkOptions){duel.rogue.address, .record_dir = folder.text}, duel.now_s,
                          &error);
    assert_ok(duel.link, error);
    while (!duel.rogue.peer)
        duel_step(&duel);
    rogue_send_message(&duel.rogue, MESSAGE_CHALLENGE, &(Challenge){0});
    rogue_send_message(&duel.rogue, MESSAGE_WELCOME, &(Welcome){"\x1b[2JAna\a"});
    while (link_state(duel.link) != LINK_JOINED)
        duel_step(&duel);
    return duel;
}

static void duel_end(Duel *duel) {
    link_close(duel->link);
    rogue_close(&duel->rogue);
}

/* The start of a recording of one car on a small track. */
static Buffer opening_on(const char *track_name) {
    Path file = test_track_least_file(track_name);
    RaceSetup setup;
    Buffer opening = {0};
    bot_race_setup((BotRaceOptions){.track = file.text}, &setup);
    header_write(&setup, &opening);
    race_setup_free(&setup);
    return opening;
}

static void send_race(Duel *duel, RaceStart start, const Buffer *opening) {
    rogue_send_message(&duel->rogue, MESSAGE_RACE_START, &start);
    rogue_send_message(&duel->rogue, MESSAGE_PORTION, &(Portion){0, buffer_bytes(opening)});
}

TEST(its_text_steers_neither_a_terminal_nor_a_file) {
    Duel duel = duel_start();
    Buffer opening = opening_on("/../..\\\\.ssh/keys");
    rogue_send_message(&duel.rogue, MESSAGE_CHAT,
                       &(ChatLine){"B\x1b]0;en", "one\r\ntwo\xc2\x9b\x9b\xe2\x80\xae"});
    send_race(&duel, (RaceStart){1, -1}, &opening);
    while (!link_race(duel.link))
        duel_step(&duel);
    assert_string_equal(link_name(duel.link), "[2JAna");
    assert_string_equal(link_chat(duel.link, 0)->from, "B]0;en");
    assert_string_equal(link_chat(duel.link, 0)->text, "onetwo");
    const char *path = link_race(duel.link)->path.text;
    assert_string_equal(path_folder(path).text, test_path("recordings").text);
    assert_contains(path, "_ssh-keys.chr");
    buffer_free(&opening);
    duel_end(&duel);
}

TEST(a_car_that_is_not_in_the_race_ends_the_link) {
    Duel duel = duel_start();
    Buffer opening = opening_on("Small");
    send_race(&duel, (RaceStart){1, LIMIT_CARS - 1}, &opening);
    while (link_state(duel.link) != LINK_FAILED)
        duel_step(&duel);
    assert_contains(link_reason(duel.link), "our car is not in the race");
    buffer_free(&opening);
    duel_end(&duel);
}

/* A few kilobytes can be a track that takes a second to unpack. */
TEST(a_poll_unpacks_one_race_at_most) {
    enum { RACES = 4 };
    Duel duel = duel_start();
    Buffer opening = opening_on("Small");
    for (int serial = 1; serial <= RACES; serial++)
        send_race(&duel, (RaceStart){serial, -1}, &opening);
    for (int serial = 0; serial < RACES;) {
        duel_step(&duel);
        int latest = link_race(duel.link) ? link_race(duel.link)->serial : 0;
        assert_in_range(latest, serial, serial + 1);
        serial = latest;
    }
    buffer_free(&opening);
    duel_end(&duel);
}

static int count_files(const char *folder) {
    glob_t files;
    glob(path_join(test_path(folder).text, "*").text, 0, NULL, &files);
    int count = (int)files.gl_pathc;
    globfree(&files);
    return count;
}

static bool is_race_saved(Duel *duel, int serial, const Buffer *opening) {
    duel->steps = 0;
    send_race(duel, (RaceStart){serial, -1}, opening);
    while (!link_race(duel->link) || link_race(duel->link)->serial < serial)
        duel_step(duel);
    return link_race(duel->link)->path.text[0];
}

TEST(races_without_end_are_saved_no_faster_than_real_ones_and_empty_ones_leave_nothing) {
    enum { MOST_RACES = RATION_START_BYTES / RATION_FILE_BYTES };
    Duel duel = duel_start();
    Buffer opening = opening_on("Small");
    int serial = 1;
    while (is_race_saved(&duel, serial++, &opening))
        require(serial <= MOST_RACES + 1);
    assert_in_range(serial, MOST_RACES * 9 / 10, MOST_RACES + 2);
    assert_contains(link_take_warning(duel.link), "this race is not recorded: the server has");
    duel.now_s += RACE_COUNTDOWN_TICKS * TICK_S;
    assert_true(is_race_saved(&duel, serial, &opening));
    buffer_free(&opening);
    duel_end(&duel);
    assert_int_equal(count_files("recordings"), 0);
}

TEST(a_copy_past_the_ration_is_dropped_and_the_link_lasts) {
    static const uint8_t block[PORTION_BYTES];
    Buffer opening = opening_on("Small");
    Ration ration = {RATION_FILE_BYTES + (double)opening.size + 1.5 * PORTION_BYTES};
    Path folder = test_path("copies");
    LinkOptions options = {.record_dir = folder.text};
    Stint *stint = stint_create(&options, &ration, (RaceStart){1, 0}, 1, 0);
    Error error;
    assert_ok(stint_take_portion(stint, &(Portion){0, buffer_bytes(&opening)}, &error), error);
    assert_true(stint_take_end(stint, &(RaceEnd){30, true}));
    for (int i = 0; i < 3; i++) {
        assert_ok(stint_take_copy(stint, &(Copy){{block, sizeof block}}, &error), error);
        assert_int_equal(count_files("copies"), i == 0 ? 2 : 1);
    }
    assert_contains(stint->warning.text, "keeps its holes");
    assert_ok(stint_take_copy(stint, &(Copy){0}, &error), error);
    assert_false(stint_take_copy(stint, &(Copy){0}, &error));
    stint_close(stint);
    link_race_release(&stint->race);
    buffer_free(&opening);
}

/* Sends ENet's own commands, as it never would, in one UDP packet. */
static void send_commands(Duel *duel, const Buffer *commands) {
    const ENetPeer *peer = duel->rogue.peer;
    uint16_t head =
        htons(peer->outgoingPeerID | peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    ENetBuffer parts[] = {{&head, sizeof head}, {commands->data, commands->size}};
    require(enet_socket_send(duel->rogue.host->socket, &peer->address, parts, 2) > 0);
    link_poll(duel->link, duel->now_s);
}

/* One byte of a packet that claims a million more pieces. */
static void add_vast_fragment(Buffer *commands, int number) {
    ENetProtocolSendFragment fragment = {
        {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT, 1, htons(1)},
        .startSequenceNumber = htons((uint16_t)(number + 1)),
        .dataLength = htons(1),
        .fragmentCount = htonl(1 << 20),
        .totalLength = htonl(2)};
    buffer_append(commands, &fragment, sizeof fragment);
    buffer_put_uint(commands, 0, 1);
}

/* A datagram that must wait for a reliable packet which never comes. */
static void add_waiting_datagram(Buffer *commands, int number) {
    ENetProtocolSendUnreliable datagram = {{ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, 1, htons(1)},
                                           .unreliableSequenceNumber = htons((uint16_t)number),
                                           .dataLength = htons(1)};
    buffer_append(commands, &datagram, sizeof datagram);
    buffer_put_uint(commands, 0, 1);
}

static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void assert_holds_no_memory(void (*add)(Buffer *commands, int number), int packets) {
    Duel duel = duel_start();
    Buffer commands = {0};
    size_t before = heap_bytes();
    for (int number = 0; packets > 0; packets--, commands.size = 0) {
        for (int i = 0; i < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS; i++)
            add(&commands, number++);
        send_commands(&duel, &commands);
    }
    assert_in_range(heap_bytes(), 0, before + (2 << 20));
    buffer_free(&commands);
    duel_end(&duel);
}

TEST(packets_that_never_come_whole_hold_no_memory) {
    assert_holds_no_memory(add_vast_fragment, 20);
}

TEST(packets_whose_turn_never_comes_hold_no_memory) {
    assert_holds_no_memory(add_waiting_datagram, 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_text_steers_neither_a_terminal_nor_a_file),
        cmocka_unit_test(a_car_that_is_not_in_the_race_ends_the_link),
        cmocka_unit_test(a_poll_unpacks_one_race_at_most),
        cmocka_unit_test(
            races_without_end_are_saved_no_faster_than_real_ones_and_empty_ones_leave_nothing),
        cmocka_unit_test(a_copy_past_the_ration_is_dropped_and_the_link_lasts),
        cmocka_unit_test(packets_that_never_come_whole_hold_no_memory),
        cmocka_unit_test(packets_whose_turn_never_comes_hold_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
