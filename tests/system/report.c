/* The report in a real browser. */
#include <unistd.h>

#include "tests/support/process.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

static Path race;
static json_t *seen, *compared;

static Process *browse(const char *page) {
    /* Chromium will not start as root with its sandbox. */
    const char *sandbox = geteuid() == 0 ? "--no-sandbox" : "--headless";
    Process *browser = process_run(
        0, ARGUMENTS("chromium", "--headless", sandbox, "--disable-gpu", "--disable-quic",
                     "--no-first-run", "--disable-background-networking",
                     "--disable-component-update", "--disable-sync",
                     path_format("--user-data-dir=%s", test_path("browser").text).text,
                     "--enable-logging=stderr", "--window-size=1300,900", "--dump-dom",
                     path_format("file://%s", page).text));
    const char *message = strstr(process_errors(browser), ":CONSOLE");
    if (message)
        test_fail(__FILE__, __LINE__, "the console is not empty%.400s", message);
    return browser;
}

static json_t *decode_seen(const char *document) {
    const char *at = strstr(document, ">SEEN ");
    require(at);
    Buffer text = {0};
    for (at += strlen(">SEEN "); *at && *at != ' '; at += *at == '%' ? 3 : 1)
        buffer_put_uint(
            &text, *at == '%' ? strtoul((char[]){at[1], at[2], 0}, NULL, 16) : (uint8_t)*at, 1);
    json_t *value = json_loads(buffer_text(&text), 0, NULL);
    buffer_free(&text);
    require(value);
    return value;
}

TEST(the_page_stands_alone_and_runs_with_an_empty_console) {
    race = record_race(hostile_race_create(), "<b>.chr");
    Path page = test_path("report.html"), clip = test_path("no laps.chr");
    process_free(process_run(
        0, ARGUMENTS("chicane-replay", "cut", race.text, "--to", "5", "-o", clip.text)));
    process_free(process_run(
        0, ARGUMENTS("chicane-replay", "report", clip.text, race.text, "-o", page.text)));
    Buffer text = test_read(page.text);
    Buffer probe = test_read(CHICANE_SOURCE_DIR "/tests/support/report_probe.js");
    assert_contains(buffer_text(&text), "default-src 'none'");
    buffer_printf(&text, "<script>%s</script>", buffer_text(&probe));
    Process *browser = browse(test_write("probed.html", buffer_text(&text)).text);
    seen = decode_seen(process_output(browser));
    assert_true(json_is_false(json_object_get(seen, "broken")));
    process_free(browser);
    buffer_free(&text);
    buffer_free(&probe);
}

TEST(hostile_names_stay_text) {
    assert_true(json_is_false(json_object_get(seen, "harmed")));
    const json_t *names = json_object_get(seen, "names");
    for (int car = 0; car < HOSTILE_NAME_COUNT; car++) {
        bool shown = false;
        for (size_t row = 0; row < json_array_size(names); row++)
            shown |= strcmp(json_string_value(json_array_get(names, row)), hostile_names[car]) == 0;
        assert_true(shown);
    }
}

static double seen_at(const char *place, const char *key) {
    return member_number(json_object_get(seen, place), key);
}

TEST(the_cursor_and_the_corners_read_what_compare_prints) {
    Process *process = process_run(
        0, ARGUMENTS("chicane-replay", "compare", path_format("%s:=1+1:2", race.text).text,
                     path_format("%s:../x:2", race.text).text, "--json"));
    compared = process_json(process);
    process_free(process);
    const json_t *trace = json_object_get(compared, "trace"),
                 *corners = json_object_get(compared, "corners");
    double length_m =
        member_number(json_array_get(trace, json_array_size(trace) - 1), "distance_m");
    const json_t *middle = json_array_get(trace, json_array_size(trace) / 2);
    assert_near(seen_at("start", "delta_s"), 0, 0);
    assert_near(seen_at("middle", "distance_m"), length_m / 2, 3);
    assert_near(1000 * seen_at("middle", "delta_s"), member_number(middle, "delta_ms"), 10);
    assert_near(1000 * seen_at("end", "delta_s"), member_number(compared, "delta_ms"), 0.001);
    assert_true(seen_at("middle", "speed_kmh") > 20);
    assert_string_not_equal(member_text(json_object_get(seen, "start"), "marker"),
                            member_text(json_object_get(seen, "middle"), "marker"));
    assert_near(seen_at("zoomed", "distance_m"), length_m / 4, 3);
    for (size_t i = 0; i < json_array_size(corners); i++)
        assert_near(json_number_value(json_array_get(json_object_get(seen, "corners"), i)),
                    member_number(json_array_get(corners, i), "delta_ms"), 2.001);
}

TEST(a_report_is_of_one_track) {
    Path other = record_race(
        bot_race_create((BotRaceOptions){.track = "lakeside", .time_limit_ms = 100}), "other.chr");
    Process *process = process_run(1, ARGUMENTS("chicane-replay", "report", race.text, other.text,
                                                "-o", test_path("two.html").text));
    assert_contains(process_errors(process), "a report is of one track");
    assert_int_not_equal(access(test_path("two.html").text, F_OK), 0);
    process_free(process);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_stands_alone_and_runs_with_an_empty_console),
        cmocka_unit_test(hostile_names_stay_text),
        cmocka_unit_test(the_cursor_and_the_corners_read_what_compare_prints),
        cmocka_unit_test(a_report_is_of_one_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
