/* Whole tracks: those that ship, real circuits, and random ones. */
#include "common/base/random.h"
#include "common/track/circuit.h"
#include "tests/support/test.h"
#include "tests/support/track_checks.h"
#include "tests/support/tracks.h"

static const struct {
    const char *name;
    float length_m; /* as published with the files */
    bool crosses;
} circuits[] = {{"IMS", 4022}, {"Monza", 5790},        {"Norisring", 2296},
                {"Spa", 7000}, {"Suzuka", 5803, true}, {"Zandvoort", 4317}};

/* A scene with the shared circuit's points, or NULL where the circuits are not at hand. */
static Scene *import_shared(const char *name, Rows **points) {
    Path path;
    if (!test_shared(path_format("circuits/tracks/%s.csv", name).text, &path))
        return NULL;
    Scene *scene = scene_create_content();
    Error error;
    Entity *entity = circuit_import(scene, path.text, &error);
    assert_ok(entity, error);
    *points = &((TrackSpec *)entity->values)->points;
    return scene;
}

static Track *build(const Scene *scene) {
    Error error;
    Track *track = track_from_scene(scene, &error);
    assert_ok(track, error);
    return track;
}

static void swap_sides(TrackPoint *point) {
    float left_m = point->left_m;
    point->left_m = point->right_m;
    point->right_m = left_m;
}

static void mirror(TrackPoint *points, int count) {
    for (int i = 0; i < count; i++) {
        points[i].position.x = -points[i].position.x;
        swap_sides(&points[i]);
    }
}

static void reverse(TrackPoint *points, int count) {
    for (int i = 0; i < count; i++)
        swap_sides(&points[i]);
    for (int i = 0; i < count / 2; i++) {
        TrackPoint other = points[count - 1 - i];
        points[count - 1 - i] = points[i];
        points[i] = other;
    }
}

static bool has_bridge(const Track *track) {
    for (int i = 0; i < track->sample_count; i++)
        if (track->samples[i].bridge)
            return true;
    return false;
}

TEST(real_circuits_build_true_to_their_files_mirrored_and_reversed) {
    for (int i = 0; i < COUNT_OF(circuits); i++) {
        Rows *rows;
        Scene *scene = import_shared(circuits[i].name, &rows);
        if (!scene) {
            skip();
            return;
        }
        TrackPoint *points = (TrackPoint *)rows->numbers;
        for (int copy = 0; copy < 3; copy++) {
            Track *track = build(scene);
            assert_near(track->length_m, circuits[i].length_m, 0.005 * circuits[i].length_m);
            assert_int_equal(has_bridge(track), circuits[i].crosses);
            for (int point = 0, hint = 0; point < rows->count; point++) {
                Vec3 position =
                    vec3_from_xy(vec3_xy(points[point].position), track->samples[hint].position.z);
                TrackPlace place = track_locate(track, position, hint);
                assert_near(place.offset_m, 0, 0.3);
                hint = place.sample;
            }
            assert_track_is_sound(track);
            track_free(track);
            (copy ? reverse : mirror)(points, rows->count);
        }
        scene_free(scene);
    }
}

/* A receiver logs by the clock, so points bunch in corners, and each is a metre or so out. */
TEST(a_gps_trace_gives_a_smooth_road_of_the_right_length) {
    Rows *rows;
    Scene *scene = import_shared("Zandvoort", &rows);
    if (!scene) {
        skip();
        return;
    }
    const TrackPoint *clean = (const TrackPoint *)rows->numbers;
    ARRAY(TrackPoint) trace = {0};
    Random random = {1};
    for (double along = 0; along < rows->count - 1;) {
        int i = (int)along;
        Vec3 position = vec3_lerp(clean[i].position, clean[i + 1].position, (float)(along - i));
        position.x += random_between(&random, -0.8f, 0.8f);
        position.y += random_between(&random, -0.8f, 0.8f);
        position.z = 40 + random_between(&random, -1, 1);
        *ARRAY_PUSH(trace) = (TrackPoint){position};
        along += random_between(&random, 0.02f, i / 100 % 2 ? 0.5f : 3);
    }
    *rows = (Rows){(float *)trace.items, trace.count};
    Track *track = build(scene);
    assert_near(track->length_m, 4317, 0.005 * 4317);
    for (int i = 0; i < track->sample_count; i++) {
        /* No car at 250 km/h leaves the ground, and the pit straight is one. */
        assert_near(track->samples[i + 1].grade, track->samples[i].grade,
                    track->spacing_m * 9.8 / (70 * 70));
        if (i < 100)
            assert_near(track->samples[i].curvature, 0, 1.0 / 800);
    }
    assert_track_is_sound(track);
    track_free(track);
    free(trace.items);
    scene_free(scene);
}

TEST(shipped_tracks_are_sound_and_dressed) {
    static const char *const names[] = {"lakeside", "alpine", "harbour"};
    static const char *const wanted[] = {"gantry", "pits", "grandstand", "board_100", "lamp"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Error error;
        Track *track = track_load(names[i], &error);
        assert_ok(track, error);
        assert_track_is_sound(track);
        Buffer models = {0};
        for (int model = 0; model < track->prop_model_count; model++)
            buffer_printf(&models, "%s ", track->prop_models[model].name);
        for (int model = 0; model < COUNT_OF(wanted); model++)
            assert_contains(buffer_text(&models), wanted[model]);
        assert_true(track->camera_count >= 10);
        buffer_free(&models);
        track_free(track);
    }
}

/* Star-shaped polygons with spikes, so with hairpins, narrow necks and neighbouring straights. */
TEST(random_layouts_are_sound_or_refused) {
    enum { LAYOUTS = 40 };
    int built = 0;
    for (int seed = 0; seed < LAYOUTS; seed++) {
        Random random = {(uint64_t)seed};
        Buffer text = {0};
        buffer_printf(&text, "Track { Name \"Random %d\"  Seed %d  Theme %s  Width %d\n", seed,
                      seed, seed % 3 ? "forest" : "city", 8 + seed % 9);
        int count = 6 + random_below(&random, 12);
        for (int i = 0; i < count; i++) {
            Vec2 point = vec2_scale(vec2_from_angle(2 * PI * (float)i / (float)count),
                                    random_between(&random, 50, 260));
            float radius_m = random_between(&random, 6, 40);
            buffer_printf(&text, "Point \"%f %f %f %f\"\n", point.x, point.y, 0.05f * point.x,
                          radius_m);
        }
        buffer_printf(&text, "}");
        Error error;
        Track *track = track_load(test_write("random.scene", buffer_text(&text)).text, &error);
        if (track)
            assert_track_is_sound(track);
        else
            assert_contains(error.text, "itself near");
        built += track != NULL;
        track_free(track);
        buffer_free(&text);
    }
    assert_true(built >= LAYOUTS * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_circuits_build_true_to_their_files_mirrored_and_reversed),
        cmocka_unit_test(a_gps_trace_gives_a_smooth_road_of_the_right_length),
        cmocka_unit_test(shipped_tracks_are_sound_and_dressed),
        cmocka_unit_test(random_layouts_are_sound_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
