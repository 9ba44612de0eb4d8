/* The settings file, personal bests and OutGauge. */
#include "client/game/settings.h"
#include "client/game/records.h"
#include "common/base/file.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static void assert_file_holds(const char *path, const char *text) {
    Buffer contents = {0};
    Error error;
    assert_ok(file_read(path, 1 << 20, &contents, &error), error);
    assert_string_equal(buffer_text(&contents), text);
    buffer_free(&contents);
}

TEST(changes_are_saved_but_not_what_the_command_line_set) {
    Path path = test_write("kept.scene", "Window { Width 1000 }\nMinimap { Anchor top-right }\n");
    Settings settings;
    Error error;
    assert_ok(settings_load(&settings, path.text, &error), error);
    assert_ok(settings_override(&settings, "Window.Width=640", &error), error);
    assert_ok(settings_override(&settings, "Graphics.Quality=high", &error), error);
    assert_int_equal(settings.window->width, 640);
    settings.player->name = settings_text(&settings, "Ζωή \"Жук\" #1");
    settings.menus->race.laps = 9;
    controls_bind(settings.controls, ACTION_NITRO, &(Binding){BINDING_KEY, SDL_SCANCODE_SEMICOLON},
                  scene_arena(settings.live));
    controls_unbind(settings.controls, ACTION_CHAT, FAMILY_KEYBOARD, scene_arena(settings.live));
    assert_ok(settings_save(&settings, &error), error);
    settings_free(&settings);

    assert_ok(settings_load(&settings, path.text, &error), error);
    assert_int_equal(settings.window->width, 1000);
    assert_int_equal(settings.graphics->quality, QUALITY_AUTO);
    assert_string_equal(settings.player->name, "Ζωή \"Жук\" #1");
    assert_int_equal(settings.menus->race.laps, 9);
    assert_int_equal(settings.menus->race.bots, 7);
    assert_int_equal(settings.controls->bindings[ACTION_NITRO].count, 2);
    assert_string_equal(settings.controls->bindings[ACTION_NITRO].items[1], "key ;");
    assert_int_equal(settings.controls->bindings[ACTION_CHAT].count, 0);
    assert_int_equal(((HudLayout *)scene_first(settings.live, &hud_types[HUD_MINIMAP]))->anchor, 3);
    settings_free(&settings);
}

TEST(a_damaged_file_is_reported_and_never_overwritten) {
    const char *const damaged[][2] = {
        {"Player { Nickname \"Ana\" }\nWindow { Widht 900 }\n", "damaged.scene:2"},
        {"Controls { Nitro \"key Nope\" }\n", "key Nope"}};
    for (int i = 0; i < COUNT_OF(damaged); i++) {
        Path path = test_write("damaged.scene", damaged[i][0]);
        Settings settings;
        Error error;
        assert_false(settings_load(&settings, path.text, &error));
        assert_contains(error.text, damaged[i][1]);
        assert_string_equal(settings.player->name, "");
        settings.window->full_screen = true;
        assert_ok(settings_save(&settings, &error), error);
        assert_file_holds(path.text, damaged[i][0]);
        settings_free(&settings);
    }
}

TEST(the_best_lap_is_kept_for_each_track_and_car) {
    Error error;
    test_path("data");
    Track *track = test_track_short(), other = *track;
    other.hash++;
    CarModel *gt = car_model_load("gt", &error), *hatch = car_model_load("hatch", &error);
    require(gt && hatch);
    const int32_t times_ms[] = {31000, 29500, 30000};
    for (int i = 0; i < COUNT_OF(times_ms); i++)
        assert_ok(records_offer(track, gt, &(PersonalBest){times_ms[i], {"a b.chr"}, "Ana", i + 1},
                                &error),
                  error);
    PersonalBest best;
    assert_ok(records_find(track, gt, &best, &error), error);
    assert_int_equal(best.time_ms, 29500);
    assert_int_equal(best.lap, 2);
    assert_string_equal(best.recording.text, "a b.chr");
    assert_true(records_find(track, hatch, &best, &error) && best.time_ms == 0);
    assert_true(records_find(&other, gt, &best, &error) && best.time_ms == 0);

    Buffer packed = {0};
    car_model_pack(gt, &packed);
    CarModel *raced = car_model_unpack(buffer_bytes(&packed), &error);
    assert_true(raced && records_find(track, raced, &best, &error) && best.time_ms == 29500);
    ((CarSpec *)scene_first(raced->scene, &car_type))->mass_kg /= 2;
    assert_true(records_find(track, raced, &best, &error) && best.time_ms == 0);
    car_model_free(raced);
    buffer_free(&packed);

    Path path = path_data("bests.scene");
    assert_ok(file_write(path.text, (Bytes){(const uint8_t *)"Best {", 6}, &error), error);
    assert_false(records_offer(track, gt, &(PersonalBest){1000}, &error));
    assert_file_holds(path.text, "Best {");
    car_model_free(gt);
    car_model_free(hatch);
    track_free(track);
}

static double number_at(const Buffer *packet, size_t offset, int size) {
    Reader reader = {{packet->data + offset, packet->size - offset}};
    return size ? (double)reader_uint(&reader, size) : reader_float(&reader);
}

TEST(an_outgauge_packet_has_the_published_layout) {
    Error error;
    CarModel *model = car_model_load("coupe", &error);
    require(model);
    CarState car = {.velocity = {30, 40, 0},
                    .rpm = 4200,
                    .throttle = 0.5f,
                    .brake = 0.25f,
                    .gear = 3,
                    .buttons = BUTTON_HANDBRAKE,
                    .flags = CAR_ABS_ACTIVE};
    Buffer packet = {0};
    outgauge_pack(model, &car, 90, false, &packet);
    assert_int_equal(packet.size, OUTGAUGE_BYTES);
    /* Offset, size (0 for a float) and value. */
    const double fields[][3] = {{0, 4, 1500},  {8, 2, 16384},     {10, 1, 4},   {12, 0, 50},
                                {16, 0, 4200}, {44, 4, 4 + 1024}, {48, 0, 0.5}, {52, 0, 0.25}};
    for (int i = 0; i < COUNT_OF(fields); i++)
        assert_near(number_at(&packet, (size_t)fields[i][0], (int)fields[i][1]), fields[i][2], 0);
    assert_memory_equal(packet.data + 4, "cou", 4);
    buffer_free(&packet);
    car_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_are_saved_but_not_what_the_command_line_set),
        cmocka_unit_test(a_damaged_file_is_reported_and_never_overwritten),
        cmocka_unit_test(the_best_lap_is_kept_for_each_track_and_car),
        cmocka_unit_test(an_outgauge_packet_has_the_published_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
