/* Whole tracks: those that ship, real circuits, and random ones. */
#include "common/base/random.h"
#include "common/track/circuit.h"
#include "tests/support/real_circuits.h"
#include "tests/support/test.h"
#include "tests/support/track_checks.h"
#include "tests/support/tracks.h"

/* A scene of the file's points. */
static Scene *import(Path path, Rows **points) {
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

static bool has_bridge(const Track *track) {
    for (int i = 0; i < track->sample_count; i++)
        if (track->samples[i].bridge)
            return true;
    return false;
}

static void assert_follows(const Track *track, const Rows *rows) {
    const TrackPoint *points = (const TrackPoint *)rows->numbers;
    for (int i = 0, hint = 0; i < rows->count; i++) {
        Vec3 position = vec3_from_xy(vec3_xy(points[i].position), track->samples[hint].position.z);
        TrackPlace place = track_locate(track, position, hint);
        assert_near(place.offset_m, 0, 0.3);
        hint = place.sample;
    }
}

TEST(real_circuits_build_true_to_their_files_mirrored_and_reversed) {
    for (int i = 0; i < REAL_CIRCUITS; i++) {
        for (Variant variant = 0; variant < VARIANT_COUNT; variant++) {
            Path path;
            double polyline_m;
            if (!real_circuit_copy(real_circuits[i], variant, &path, &polyline_m))
                skip();
            Rows *rows;
            Scene *scene = import(path, &rows);
            Track *track = build(scene);
            assert_near(track->length_m, polyline_m, 0.005 * polyline_m);
            assert_int_equal(has_bridge(track), strcmp(real_circuits[i], "Suzuka") == 0);
            assert_follows(track, rows);
            assert_track_is_sound(track);
            track_free(track);
            scene_free(scene);
        }
    }
}

/* A receiver logs by the clock, so points bunch in corners, and each is a metre or so out. */
TEST(a_gps_trace_gives_a_smooth_road_of_the_right_length) {
    Path path;
    if (!test_shared("circuits/tracks/Zandvoort.csv", &path))
        skip();
    Rows *rows;
    Scene *scene = import(path, &rows);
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

/* Whether a barrier, or a solid broader than a pole, lies on the line from `eye` to `car`. */
static bool is_hidden(const Track *track, Vec3 eye, Vec3 car) {
    int steps = (int)(vec3_distance(eye, car) / 0.4f);
    for (int step = 0; step < steps; step++) {
        Vec3 point = vec3_lerp(eye, car, (float)step / (float)steps);
        Nearby nearby;
        track_nearby(track, point, 0.2f, TRACK_NO_HINT, &nearby);
        for (int i = 0; i < nearby.barrier_count; i++)
            if (point.z < nearby.barriers[i]->from.z + nearby.barriers[i]->height_m)
                return true;
        for (int i = 0; i < nearby.collider_count; i++)
            if (nearby.colliders[i]->half_size_m.y > 1)
                return true;
    }
    return false;
}

TEST(between_the_walls_of_a_street_circuit_each_camera_sees_its_stretch) {
    Error error;
    Track *track = track_load("harbour", &error);
    assert_ok(track, error);
    int camera = 0, places = (int)(track->length_m / 5), hidden = 0;
    for (int i = 0; i < places; i++) {
        float distance_m = 5 * (float)i;
        camera +=
            camera + 1 < track->camera_count && track->cameras[camera + 1].from_m <= distance_m;
        for (int side = 0; side < SIDE_COUNT; side++) {
            Vec3 car = track_point(track, distance_m, 3 * side_sign(side));
            car.z += 0.6f;
            hidden += is_hidden(track, track->cameras[camera].position, car);
        }
    }
    assert_in_range(hidden, 0, 2 * places / 100);
    track_free(track);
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
    static const int hard[] = {240, 349, 266}; /* two folded on a hill, and a bend of 5.7 m */
    int built = 0;
    for (int layout = 0; layout < LAYOUTS; layout++) {
        int seed = layout < COUNT_OF(hard) ? hard[layout] : layout;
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
        cmocka_unit_test(between_the_walls_of_a_street_circuit_each_camera_sees_its_stretch),
        cmocka_unit_test(shipped_tracks_are_sound_and_dressed),
        cmocka_unit_test(random_layouts_are_sound_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
