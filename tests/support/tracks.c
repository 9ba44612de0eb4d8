#include "tests/support/tracks.h"

#include "tests/support/test.h"

static const char short_circuit[] =
    "Track { Name \"Short\"  Width 13  Start -70  Terrain { Relief 0 }\n"
    "    Point \"190 0 0 36\"\n"
    "    Point \"200 110 0 34\"\n"
    "    Point \"110 84 0 70\"\n"
    "    Point \"-10 104 0 32\"\n"
    "    Point \"0 0 0 36\"\n"
    "}\n";

static Track *load(Path file) {
    Error error;
    Track *track = track_load(file.text, &error);
    assert_ok(track, error);
    return track;
}

Track *test_track_from_text(const char *text) {
    return load(test_write("track.scene", text));
}

Path test_track_short_file(void) {
    return test_write("short.scene", short_circuit);
}

Track *test_track_short(void) {
    return load(test_track_short_file());
}

Path test_track_least_file(const char *name) {
    return test_write("least.scene",
                      path_format("Track { Name \"%s\"  Dressing off  Terrain { Relief 0 }\n"
                                  "Point 0 0 0 20  Point 160 0 0 20  Point 0 120 0 20 }\n",
                                  name)
                          .text);
}

Track *test_track_slope(float grade) {
    static const int climb_x_m[] = {0, 300, 600, 900, -900, -600, -300};
    Buffer text = {0};
    buffer_printf(&text, "Track { Name \"Oval\"  Width 200  Dressing off  Terrain { Relief 0 }\n");
    for (int i = 0; i < COUNT_OF(climb_x_m); i++) {
        if (climb_x_m[i] == -900) {
            double end_m = 900.0 * grade;
            buffer_printf(&text,
                          "Point \"6700 0 %f 600\"  Point \"6700 1200 %f 600\"\n"
                          "Point \"-1700 1200 %f 600\"  Point \"-1700 0 %f 600\"\n",
                          end_m, end_m, -end_m, -end_m);
        }
        buffer_printf(&text, "Point \"%d 0 %f\"\n", climb_x_m[i], climb_x_m[i] * (double)grade);
    }
    buffer_printf(&text, "}\n");
    Track *track = test_track_from_text(buffer_text(&text));
    buffer_free(&text);
    return track;
}

void test_circuit_csv(float length_m, float step_m, Buffer *out) {
    int count = (int)(length_m / step_m), bulges = 1 + (int)(length_m / 400);
    buffer_printf(out, "# x_m,y_m,w_tr_right_m,w_tr_left_m\n");
    for (int i = 0; i < count; i++) {
        double angle = 2 * M_PI * i / count;
        double radius_m = length_m / (2 * M_PI) / 1.04 + 25 * sin(bulges * angle);
        buffer_printf(out, "%.3f,%.3f,6,5.5\n", radius_m * cos(angle), radius_m * sin(angle));
    }
}
