/* Circuit files as people save them. */
#include <uchar.h>

#include "common/track/circuit.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static Arena arena;

static bool parse(const char *text, Rows *rows, Error *error) {
    return circuit_read(test_write("circuit.csv", text).text, rows, &arena, error);
}

static const TrackPoint *points_of(const char *text, int count) {
    Rows rows;
    Error error;
    assert_ok(parse(text, &rows, &error), error);
    assert_int_equal(rows.count, count);
    return (const TrackPoint *)rows.numbers;
}

static void assert_refused(const char *text, const char *reason) {
    Rows rows;
    Error error;
    assert_false(parse(text, &rows, &error));
    assert_contains(error.text, reason);
}

TEST(every_way_of_saving_gives_the_same_points) {
    static const char *const files[] = {
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,6\n1200.5,-3.25,5.5,6\n600,900,5,6\n",
        "0,0,5,6\r1200.5,-3.25,5.5,6\r600,900,5,6",
        "\xef\xbb\xbfx_m;y_m;w_tr_right_m;w_tr_left_m\r\n0;0;5;6\r\n1200,5;-3,25;5,5;6\r\n600;900;"
        "5;6\r\n;;;\r\n",
        "My circuit, 2026;;;\n\nWidth left;Y (m);Name;X (m);Width right\n6;0;start;0;5\n"
        "6;\u22123,25;;1.200,5;5,5\n6;900;\"a;b\";600;5\n",
        "X\tY\twidthRight\twidthLeft\n 0 \t0\t5\t6\n1 200.5\t-3.25\t5.5\t6\n6e2\t900\t5\t6\n",
        "\"x\",\"y\",\"right\",\"left\"\n0,0,5,6\n\"1,200.5\",-3.25,5.5,6\n# the "
        "top\n600,900,5,6\n",
        "x_km,y,right,left\n,m,cm,m\n0,0,500,6\n1.2005,-3.25,550,6\n0.6,900,500,6\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        TrackPoint point = points_of(files[i], 3)[1];
        assert_near(point.position.x, 1200.5, 1e-3);
        assert_near(point.position.y, -3.25, 1e-3);
        assert_near(point.right_m, 5.5, 1e-3);
        assert_near(point.left_m, 6, 1e-3);
    }
}

/* As Excel saves "Unicode Text". */
TEST(so_does_utf16) {
    static const char16_t text[] =
        u"\ufeffx\ty\r\n0\t0\r\n1\u00a0200,5\t\u22123,25\r\n600\t900\r\n";
    Path path = test_write_bytes("wide.csv", (Bytes){(const uint8_t *)text, sizeof text - 2});
    Rows rows;
    Error error;
    assert_ok(circuit_read(path.text, &rows, &arena, &error), error);
    assert_int_equal(rows.count, 3);
    assert_near(((const TrackPoint *)rows.numbers)[1].position.x, 1200.5, 0);
    assert_near(((const TrackPoint *)rows.numbers)[1].position.y, -3.25, 0);
}

TEST(height_banking_and_whole_width_are_optional_columns) {
    TrackPoint point =
        points_of("x,y,banking_deg,elevation,width\n0,0,4,31,14\n400,0,0,0,9\n0,400,0,0,9\n", 3)[0];
    assert_near(point.position.z, 31, 0);
    assert_near(point.banking_deg, 4, 0);
    assert_near(point.left_m + point.right_m, 14, 0);
}

TEST(map_coordinates_are_brought_near_the_origin) {
    const TrackPoint *points = points_of("lat,lon\n60,10\n60,10.01\n60.01,10\n", 3);
    assert_near(points[1].position.x, 556, 2); /* a degree is 111.2 km, and cos 60 is a half */
    assert_near(points[2].position.y, 1112, 3);
    points = points_of("easting,northing\n512345.25,5400100\n512745,5400100\n512345,5400500\n", 3);
    assert_near(points[0].position.x, 345.25, 0);
    assert_near(points[2].position.y, 500, 0);
}

TEST(a_repeated_closing_point_or_a_second_lap_changes_nothing) {
    Buffer text = {0};
    test_circuit_csv(1000, 5, &text);
    Error error;
    Track *once = track_load(test_write("once.csv", buffer_text(&text)).text, &error);
    assert_ok(once, error);
    char *rows = arena_text(&arena, strchr(buffer_text(&text), '\n') + 1, text.size - 35);
    const size_t extras[] = {(size_t)(strchr(rows, '\n') + 1 - rows), strlen(rows)};
    for (int i = 0; i < COUNT_OF(extras); i++) {
        buffer_append(&text, rows, extras[i]);
        Track *again = track_load(test_write("again.csv", buffer_text(&text)).text, &error);
        assert_ok(again, error);
        assert_int_equal(again->hash, once->hash);
        text.size -= extras[i];
        track_free(again);
    }
    track_free(once);
    buffer_free(&text);
}

TEST(bad_files_are_refused_with_the_line_and_the_cause) {
    assert_refused("", "no columns of x and y");
    assert_refused("x,y\n0,0\n9,9\n", "this has 2");
    assert_refused("x,y\n0,0\n\n10,abc\n0,9\n", "line 4: \"abc\" in column 2 is not a number");
    assert_refused("x,y\r\n0,0\r\n10,nan\r\n0,9\r\n", "line 3: \"nan\"");
    assert_refused("x,y\n0,0\n1e300,0\n0,9\n", "line 3: 1e+300 is out of range");
    assert_refused("x,y,width\n0,0,5\n10,0\n0,9,5\n", "line 3: column 3 is empty");
    assert_refused("x,y,width\n0,0,5\n10,0,-5\n0,9,5\n", "line 3: a width must be more than 0");
    assert_refused("0,0,5\n400,0,5\n0,400,5\n", "cannot tell what these 3 columns are");
    assert_refused("x,y\n0,0\n#REF!,4\n400,0\n0,400\n", "line 3: \"#REF!\"");
    assert_refused("x,y,left\n0,0,5\n400,0,5\n0,400,5\n", "only one side");
    assert_refused("b,a\n0,0\n400,0\n0,400\n", "line 1: cannot tell");

    Buffer text = {0};
    test_circuit_csv(1000, 5, &text);
    while (text.size > 3000 || text.data[text.size - 1] != '\n')
        text.size--;
    assert_refused(buffer_text(&text), "the line is open");
    buffer_free(&text);
}

TEST(the_limit_on_points_holds_from_both_sides) {
    Buffer text = {0};
    test_circuit_csv(25000, 25000.0f / LIMIT_TRACK_POINTS, &text);
    points_of(buffer_text(&text), LIMIT_TRACK_POINTS);
    buffer_printf(&text, "0,0,5,5\n");
    assert_refused(buffer_text(&text), "200000 points");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_points),
        cmocka_unit_test(so_does_utf16),
        cmocka_unit_test(height_banking_and_whole_width_are_optional_columns),
        cmocka_unit_test(map_coordinates_are_brought_near_the_origin),
        cmocka_unit_test(a_repeated_closing_point_or_a_second_lap_changes_nothing),
        cmocka_unit_test(bad_files_are_refused_with_the_line_and_the_cause),
        cmocka_unit_test(the_limit_on_points_holds_from_both_sides),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
