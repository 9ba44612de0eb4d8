/* Watching without a window: the view here has a recording and a camera, but no world. */
#include "client/view/broadcast.h"

#include "client/telemetry/laps.h"
#include "client/view/tower.h"
#include "common/base/text.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

enum { CARS = 4, RESETTER = 2, RESET_TICK = RACE_COUNTDOWN_TICKS + 35 * TICK_HZ };

static Take take;
static Path whole;

static void reset_once(const Race *race, CarInput *inputs) {
    if (race->tick == RESET_TICK)
        inputs[RESETTER].buttons |= BUTTON_RESET;
}

static int set_up(void **state) {
    (void)state;
    take = take_race(bot_race_create((BotRaceOptions){.cars = CARS, .laps = 3}), reset_once);
    whole = take_save(&take, "whole.chr");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    take_free(&take);
    return 0;
}

static Broadcast watch(Path path) {
    View *view = memory_alloc(1, sizeof *view);
    view->recording = agreement_open(path.text);
    view->setup = recording_setup(view->recording);
    view->timing = timing_create(view->setup);
    timing_update(&view->timing, view->recording);
    return broadcast_create(view);
}

static void stop(Broadcast *broadcast) {
    broadcast_free(broadcast);
    timing_free(&broadcast->view->timing);
    recording_free(broadcast->view->recording);
    free(broadcast->view);
}

static void play(Broadcast *broadcast, double elapsed_s) {
    broadcast_play(broadcast, elapsed_s);
    broadcast_show(broadcast);
}

static Cut directors_choice(const Broadcast *broadcast) {
    return director_cut(&(Director){0}, broadcast->view->recording, &broadcast->highlights,
                        broadcast->transport.time_s);
}

TEST(the_director_yields_to_a_choice_until_it_is_asked_back) {
    Broadcast broadcast = watch(whole);
    const View *view = broadcast.view;
    play(&broadcast, 10);
    broadcast_follow(&broadcast, CARS - 1);
    broadcast_obey(&broadcast, WATCH_CAMERA);
    CameraMode chosen = view->rig.mode;
    for (int second = 0; second < 40; second++) {
        play(&broadcast, 1);
        assert_true(view->followed == CARS - 1 && view->rig.mode == chosen);
    }
    broadcast_obey(&broadcast, WATCH_DIRECTOR);
    for (int second = 0; second < 15; second++) {
        play(&broadcast, 1);
        Cut cut = directors_choice(&broadcast);
        assert_true(view->followed == cut.car && view->rig.mode == cut.camera);
    }
    stop(&broadcast);
}

TEST(stepping_through_the_highlights_shows_each_on_its_car_from_just_before) {
    Broadcast broadcast = watch(whole);
    const Highlights *highlights = &broadcast.highlights;
    assert_true(highlights->list.count >= 4);
    for (int i = 0; i < highlights->list.count; i++) {
        const Highlight *highlight = &highlights->list.items[i];
        if (i && highlight->time_ms < highlight[-1].time_ms + 10)
            continue;
        broadcast_obey(&broadcast, WATCH_NEXT_HIGHLIGHT);
        play(&broadcast, 0);
        assert_near(broadcast.view->moment.time_s, highlight->time_ms / 1000.0 - 3, 1e-3);
        assert_int_equal(broadcast.view->followed, highlight->car);
    }
    double last_s = broadcast.transport.time_s;
    play(&broadcast, 0.5);
    broadcast_obey(&broadcast, WATCH_PREVIOUS_HIGHLIGHT);
    assert_true(broadcast.transport.time_s < last_s && broadcast.directed);
    stop(&broadcast);
}

static const char *trouble(const Broadcast *broadcast) {
    static CoverageText words;
    words = coverage_describe(&broadcast->coverage, broadcast->view->recording);
    return words.text;
}

TEST(a_damaged_file_says_what_is_missing_and_plays_across_it) {
    Buffer file = test_read(whole.text);
    file.data[file.size * 2 / 3] ^= 0xff;
    Broadcast sound = watch(whole),
              broadcast = watch(test_write_bytes("damaged.chr", buffer_bytes(&file)));
    assert_string_equal(trouble(&sound), "");
    assert_contains(trouble(&broadcast), "Damaged");
    stop(&sound);
    stop(&broadcast);

    Chunk key;
    file.data[file.size * 2 / 3] ^= 0xff;
    file.data[test_find_chunk(buffer_bytes(&file), CHUNK_KEY, 1200, &key) + 40] ^= 0xff;
    broadcast = watch(test_write_bytes("hole.chr", buffer_bytes(&file)));
    double from_s = race_time_s(key.tick);
    assert_contains(trouble(&broadcast), "Damaged: 2.0 s missing");
    assert_contains(trouble(&broadcast), text_time((int32_t)lround(from_s * 1000)).text);
    transport_seek(&broadcast.transport, from_s - 0.1);
    play(&broadcast, 0.2);
    assert_near(broadcast.transport.time_s, from_s + 2, 0.02);
    broadcast_obey(&broadcast, WATCH_REVERSE);
    play(&broadcast, 0.2);
    assert_near(broadcast.transport.time_s, from_s, 0.02);
    stop(&broadcast);
    buffer_free(&file);
}

static void look_at_file(Broadcast *broadcast, double now_s) {
    coverage_follow_file(&broadcast->coverage, broadcast->view->recording, now_s);
    broadcast_catch_up(broadcast);
}

TEST(a_file_is_live_while_it_grows_and_cut_off_if_it_stops) {
    FILE *stream;
    Writer *writer = test_writer_open(&take.race->setup, "growing.chr", &stream);
    take_write(&take, writer, 0, 780);
    writer_flush(writer);
    fflush(stream);
    Broadcast broadcast = watch(test_path("growing.chr"));
    assert_contains(trouble(&broadcast), "Cut off at 0:10.000");

    take_write(&take, writer, 781, 1380);
    writer_flush(writer);
    fflush(stream);
    look_at_file(&broadcast, 1);
    broadcast_obey(&broadcast, WATCH_LIVE);
    assert_true(broadcast.transport.live);
    assert_near(broadcast.transport.time_s, 20, 1);
    assert_string_equal(trouble(&broadcast), "");
    look_at_file(&broadcast, 10);
    assert_contains(trouble(&broadcast), "Cut off at 0:20.000");

    take_write(&take, writer, 1381, take.frames.count - 1);
    writer_copy_results(writer, &take.results);
    test_writer_close(writer, stream);
    look_at_file(&broadcast, 11);
    look_at_file(&broadcast, 12);
    assert_false(broadcast.transport.growing);
    assert_near(broadcast.transport.end_s, race_time_s(take.frames.count - 1), 1e-9);
    assert_string_equal(trouble(&broadcast), "");
    stop(&broadcast);
}

static const BoardRow *row_at(const Broadcast *broadcast, int car, int32_t time_ms) {
    static Board board;
    board_fill(&board, broadcast->view->recording, &broadcast->view->timing, time_ms);
    return &board.rows[board_find(&board, car)];
}

TEST(the_board_agrees_with_the_lap_table_at_the_end) {
    Broadcast broadcast = watch(whole);
    LapTable table = {0};
    lap_table_update(&table, broadcast.view->recording);
    for (int place = 0; place < CARS; place++) {
        const Standing *standing = &take.results.standings[place];
        const BoardRow *row = row_at(&broadcast, standing->car, take.results.time_ms);
        const LapSummary *own = &table.drivers[standing->car];
        const Lap *last = &lap_table_find(&table, standing->car, standing->laps)->lap;
        assert_int_equal(row->standing.position, place + 1);
        assert_int_equal(row->last.time_ms, last->time_ms);
        assert_int_equal(row->best.time_ms, own->best_ms);
        assert_int_equal(row->best.merit == MERIT_OVERALL, own->best_ms == table.overall.best_ms);
        for (int i = 0; i < LAP_SECTORS; i++) {
            int32_t time_ms = last->sectors_ms[i];
            assert_int_equal(row->sectors[i].merit,
                             time_ms == table.overall.best_sectors_ms[i] ? MERIT_OVERALL
                             : time_ms == own->best_sectors_ms[i]        ? MERIT_PERSONAL
                                                                         : MERIT_SLOWER);
        }
        if (place)
            assert_near(atof(row->interval.text),
                        (standing->time_ms - standing[-1].time_ms) / 1000.0, 1e-6);
    }
    lap_table_free(&table);
    stop(&broadcast);
}

TEST(the_board_knows_nothing_of_the_future) {
    Broadcast broadcast = watch(whole);
    const RaceEvent *first = take.events.items;
    while (first->kind != RACE_EVENT_SECTOR)
        first++;
    assert_int_equal(row_at(&broadcast, first->car, first->time_ms - 1)->sectors[0].merit,
                     MERIT_NONE);
    const BoardRow *row = row_at(&broadcast, first->car, first->time_ms);
    assert_true(row->sectors[0].merit == MERIT_OVERALL && !row->last.time_ms && !row->best.time_ms);

    int32_t reset_ms = race_time_ms(RESET_TICK);
    assert_int_equal(row_at(&broadcast, RESETTER, reset_ms - 100)->fault, LAP_VALID);
    assert_int_equal(row_at(&broadcast, RESETTER, reset_ms + 100)->fault, LAP_RESET);
    const RaceEvent *voided = first;
    while (voided->kind != RACE_EVENT_LAP || voided->lap.fault != LAP_RESET)
        voided++;
    assert_int_equal(row_at(&broadcast, RESETTER, voided->time_ms)->last.merit, MERIT_VOID);
    stop(&broadcast);
}

TEST(the_tower_shows_the_leader_and_the_followed_car_and_scrolls_to_anyone) {
    for (int field = 1; field <= LIMIT_CARS; field++)
        for (int followed = 0; followed < field; followed++) {
            int scroll = 0, down = 99, up = -99;
            TowerRows rows = tower_rows(field, 20, followed, &scroll);
            int end = rows.first + rows.count - rows.leaders;
            assert_true(rows.count == mini(field, 20) && end <= field && scroll == 0);
            assert_true(rows.leaders > 0 || rows.first == 0);
            assert_true(followed < rows.leaders || (followed >= rows.first && followed < end));
            rows = tower_rows(field, 20, followed, &down);
            assert_int_equal(rows.first + rows.count - rows.leaders, field);
            rows = tower_rows(field, 20, followed, &up);
            assert_int_equal(rows.first, rows.leaders);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_director_yields_to_a_choice_until_it_is_asked_back),
        cmocka_unit_test(stepping_through_the_highlights_shows_each_on_its_car_from_just_before),
        cmocka_unit_test(a_damaged_file_says_what_is_missing_and_plays_across_it),
        cmocka_unit_test(a_file_is_live_while_it_grows_and_cut_off_if_it_stops),
        cmocka_unit_test(the_board_agrees_with_the_lap_table_at_the_end),
        cmocka_unit_test(the_board_knows_nothing_of_the_future),
        cmocka_unit_test(the_tower_shows_the_leader_and_the_followed_car_and_scrolls_to_anyone),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
