/* The Track entity's properties, and the queries, against geometry worked out by hand. */
#include "tests/support/test.h"
#include "tests/support/track_checks.h"
#include "tests/support/tracks.h"

/* A 400 by 200 m rectangle with corners of radius 50, anticlockwise from the origin. */
#define OVAL                                                                                       \
    "Point \"0 0\" Point \"200 0 0 50\" Point \"200 200 0 50\" Point \"-200 200 0 50\" "           \
    "Point \"-200 0 0 50\" "
#define OVAL_LENGTH_M (2 * 300 + 2 * 100 + 2 * M_PI * 50)
/* Crosses itself at the origin. */
#define EIGHT                                                                                      \
    "Point \"200 -100\" Point \"200 200 0 70\" Point \"-200 -200 0 70\" Point \"-200 200 0 70\" "  \
    "Point \"200 -200 0 40\" "

static void assert_refused(const char *text, const char *reason) {
    Error error;
    assert_null(track_load(test_write("bad.scene", text).text, &error));
    assert_contains(error.text, "bad.scene");
    assert_contains(error.text, reason);
}

TEST(straights_and_arcs_have_their_length_and_curvature) {
    Track *track = test_track_from_text("Track { " OVAL "Width 10 }");
    assert_near(track->length_m, OVAL_LENGTH_M, 0.1);
    assert_near(track_section(track, 60).curvature, 0, 1e-4);
    assert_near(track_section(track, 150 + 25 * PI / 2).curvature, 1.0 / 50, 2e-4);

    TrackPlace place = track_locate(track, (Vec3){40, 3, 0}, TRACK_NO_HINT);
    assert_near(place.distance_m, 40, 0.01);
    assert_near(place.offset_m, 3, 0.01);
    assert_near(track_locate(track, (Vec3){-1e-5f, 0, 0}, 0).distance_m, OVAL_LENGTH_M, 0.1);
    assert_true(track_locate(track, (Vec3){-1e-5f, 0, 0}, 0).distance_m < track->length_m);
    assert_near(track_point(track, -30, -2).x, -30, 0.01);
    assert_near(track_gap(track, track->length_m - 5, 7), 12, 0.001);
    assert_near(track_gap(track, 7, track->length_m - 5), -12, 0.001);
    track_free(track);
}

TEST(surfaces_run_from_asphalt_over_kerb_to_grass_or_gravel) {
    Track *track = test_track_from_text("Track { " OVAL "Width 10  Dressing off }");
    const float apex_m = 150 + 25 * PI / 2;
    const struct {
        float distance_m, offset_m;
        Surface surface;
    } places[] = {{20, 4.9f, SURFACE_ASPHALT},
                  {20, 5.1f, SURFACE_GRASS},
                  {20, 60, SURFACE_GRASS},
                  {apex_m, 5.5f, SURFACE_KERB},
                  {apex_m - 10, -5.6f, SURFACE_GRASS},
                  {apex_m, -9, SURFACE_GRAVEL}};
    for (int i = 0; i < COUNT_OF(places); i++) {
        Ground ground =
            track_ground(track, track_point(track, places[i].distance_m, places[i].offset_m), 0);
        assert_int_equal(ground.surface, places[i].surface);
        assert_int_equal(ground.on_track, places[i].surface <= SURFACE_KERB);
    }
    track_free(track);
}

TEST(a_gravel_trap_starts_at_the_barrier_and_curves_in_to_the_road) {
    Track *track = test_track_from_text("Track { " OVAL "Width 10  Dressing off }");
    float nearest_m = INFINITY;
    int widenings = 0;
    for (int distance_m = 100; distance_m < 180; distance_m += 2) {
        float offset_m = 5;
        while (offset_m < 30 &&
               track_ground(track, track_point(track, (float)distance_m, -offset_m), 0).surface !=
                   SURFACE_GRAVEL)
            offset_m += 0.1f;
        widenings += offset_m < 30 && offset_m < nearest_m - 0.2f;
        nearest_m = offset_m;
    }
    assert_near(nearest_m, 6, 0.3);
    assert_true(widenings >= 5);
    track_free(track);
}

TEST(banking_raises_the_right_side_and_grade_tilts_the_normal) {
    Track *track = test_track_from_text("Track { Point \"0 0 0 0 10\" Point \"200 0 0 50 10\" "
                                        "Point \"200 200 0 50 10\" Point \"-200 0 0 50 10\" }");
    Ground ground = track_ground(track, (Vec3){30, -4, 0}, 0);
    assert_near(ground.height_m, 4 * tan(10 * M_PI / 180), 0.002);
    assert_near(ground.normal.y, sin(10 * M_PI / 180), 0.001);
    track_free(track);

    track = test_track_slope(0.2f);
    ground = track_ground(track, (Vec3){123, 40, 0}, TRACK_NO_HINT);
    assert_near(ground.height_m, 0.2 * 123, 0.005);
    assert_near(ground.normal.x, -0.2 / sqrt(1.04), 0.001);
    track_free(track);
}

TEST(the_normal_follows_the_height_over_road_run_off_and_terrain) {
    Error error;
    Track *track = track_load("alpine", &error);
    assert_ok(track, error);
    int agreeing = 0, tried = 0;
    for (int i = 0; i < 2000; i++, tried++) {
        Vec3 at = track_point(track, 1.27f * (float)i, (float)(i % 41) - 20);
        Ground here = track_ground(track, at, TRACK_NO_HINT);
        float east_m = track_ground(track, (Vec3){at.x + 0.02f, at.y, at.z}, here.sample).height_m;
        agreeing += fabsf((east_m - here.height_m) / 0.02f + here.normal.x / here.normal.z) < 0.03f;
    }
    assert_true(agreeing > tried * 98 / 100); /* the rest straddle a crease */
    track_free(track);
}

TEST(a_crossing_becomes_a_bridge_and_each_car_stays_on_its_level) {
    Track *track = test_track_from_text("Track { " EIGHT "}");
    assert_track_is_sound(track);
    Ground above = track_ground(track, (Vec3){0, 0, 20}, TRACK_NO_HINT);
    Ground below = track_ground(track, (Vec3){0, 0, -20}, TRACK_NO_HINT);
    assert_true(above.on_track && below.on_track && above.height_m - below.height_m > 6);

    for (int i = 0, hint = 0; i < track->sample_count; i++) {
        Vec3 car = vec3_add(track->samples[i].position, (Vec3){0.3f, 0.3f, 0.5f});
        Ground ground = track_ground(track, car, hint);
        assert_near(ground.height_m, track->samples[i].position.z, 0.1);
        Nearby nearby;
        track_nearby(track, car, 2.6f, TRACK_NO_HINT, &nearby);
        assert_int_equal(nearby.barrier_count, 0);
        hint = ground.sample;
    }
    Vec3 fallen = {0, 0, below.height_m + 0.5f};
    assert_near(track_ground(track, fallen, above.sample).height_m, below.height_m, 1e-4);
    track_free(track);
}

TEST(piers_are_solid_and_stay_under_even_a_banked_deck) {
    Track *track = test_track_from_text(
        "Track { Point \"0 0 20 0 25\" Point \"300 0 20 50 25\" Point \"300 300 20 50 25\" "
        "Point \"-200 0 20 50 25\"  Bridge \"20 220\"  Dressing off "
        "Terrain { Lake \"120 0 90 5\"  WaterLevel 0 } }");
    assert_true(track->pier_count >= 7);
    for (int i = 0; i < track->pier_count; i++) {
        Vec3 below = track->samples[track->piers[i].sample].position;
        below.z -= 4;
        Nearby nearby;
        track_nearby(track, below, 0.1f, TRACK_NO_HINT, &nearby);
        assert_int_equal(nearby.collider_count, 1);
        for (int offset_m = -6; offset_m <= 6; offset_m++) {
            Vec3 road = track_point(track, (float)track->piers[i].sample * track->spacing_m,
                                    (float)offset_m);
            track_nearby(track, road, 0.3f, TRACK_NO_HINT, &nearby);
            assert_int_equal(nearby.collider_count, 0);
        }
    }
    track_free(track);
}

TEST(solids_become_colliders_and_are_found_with_or_without_a_hint) {
    Track *track = test_track_from_text(
        "Track { " OVAL "Dressing off }\n"
        "Solid { Name \"block\" Shape box Size \"4 1 2\" Position \"50 0 1\" }\n"
        "Group { Member \"block\" Position \"50 -49 0\" Rotation \"0 0 90\" }\n"
        "Solid { Shape sphere Size 2 Scale \"1 1 3\" Position \"90 0 0\" }\n"
        "Solid { Position \"120 0 0\" }");
    assert_int_equal(track->collider_count, 2);
    for (int hint = TRACK_NO_HINT; hint < 60; hint++) {
        Nearby nearby;
        assert_true(track_nearby(track, (Vec3){50, 3.4f, 1}, 0.5f, hint, &nearby));
        assert_int_equal(nearby.colliders[0]->shape, COLLIDER_BOX);
        assert_false(track_nearby(track, (Vec3){52, 1, 1}, 0.5f, hint, &nearby));
        assert_true(track_nearby(track, (Vec3){90, 0, 3.2f}, 0.5f, hint, &nearby));
        assert_int_equal(nearby.colliders[0]->shape, COLLIDER_ELLIPSOID);
        assert_true(track_nearby(track, (Vec3){20, 12, 0}, 1.5f, hint, &nearby));
        assert_near(nearby.barriers[0]->normal.y, -1, 1e-3);
    }
    track_free(track);
}

TEST(the_start_checkpoints_and_cameras_go_where_they_are_asked) {
    Track *track = test_track_from_text("Track { " OVAL "Start -50  Terrain { Relief 0 }\n"
                                        "Checkpoint 700  Checkpoint 100  Checkpoint 400\n"
                                        "TvCamera \"0 230 8\"  TvCamera \"50 -30 5\" }");
    assert_near(track->samples[0].position.x, -50, 0.05);
    assert_int_equal(track->gate_count, 4);
    assert_near(track->gates[1].distance_m, 100, 1);
    assert_near(track->gates[track->sector_gates[1]].distance_m, 400, 1);
    assert_near(track->gates[track->sector_gates[2]].distance_m, 700, 1);
    assert_int_equal(track->camera_count, 2);
    assert_near(track->cameras[0].position.z, 5, 0.1);
    assert_near(track->cameras[1].position.y, 230, 0.1);
    track_free(track);
}

TEST(terrain_takes_a_height_map_hills_and_lakes) {
    test_write("land.csv", "30,30\n10,10\n");
    Track *track = test_track_from_text(
        "Track { " OVAL
        "Terrain { Relief 0  HeightMap \"land.csv\"  HeightMapOrigin \"-500 -400\"\n"
        "HeightMapSpacing 1000  Lake \"0 100 40 5\"  WaterLevel -3 } }");
    assert_near(terrain_height(&track->terrain, (Vec2){300, 400}), 10 + 20 * 0.8, 0.2);
    assert_near(terrain_height(&track->terrain, (Vec2){0, -200}), 10 + 20 * 0.2, 0.2);
    assert_near(terrain_height(&track->terrain, (Vec2){0, 14}), 0, 0.1);
    assert_true(track->has_water && terrain_height(&track->terrain, (Vec2){0, 100}) < -3);
    track_free(track);

    track = test_track_from_text("Track { " OVAL "Terrain { Relief 0  Hill \"0 400 90 40\" } }");
    assert_near(terrain_height(&track->terrain, (Vec2){0, 400}), 40, 12);
    assert_near(terrain_height(&track->terrain, (Vec2){150, 400}), 0, 0.1);
    track_free(track);
}

TEST(far_and_wild_positions_get_finite_answers) {
    Track *track = test_track_short();
    const Vec3 positions[] = {{1e30f, -1e30f, 0}, {9e4f, 0, 1e30f}, {0, -3000, -1e30f}};
    for (int i = 0; i < COUNT_OF(positions); i++) {
        Ground ground = track_ground(track, positions[i], i * 100000 - 5);
        assert_true(isfinite(ground.height_m) && ground.normal.z > 0);
        TrackPlace place = track_locate(track, positions[i], 7);
        assert_true(place.distance_m >= 0 && place.distance_m < track->length_m);
    }
    track_free(track);
}

TEST(impossible_tracks_are_refused_with_the_reason) {
    assert_refused("Solid {}", "has no Track");
    assert_refused("Track { " OVAL "}\nTrack { " OVAL "}", ":2:1: a scene may have only one");
    assert_refused("Track { Point \"0 0\" Point \"500 0\" Point \"500 0.1\" }",
                   "at least 3 points");
    assert_refused("Track { Point \"0 0\" Point \"40 0\" Point \"40 40\" }",
                   "the grid needs 320 m");
    assert_refused("Track { Point \"0 0\" Point \"9000 0\" Point \"9000 9000\" }",
                   "the limit is 30 km");
    assert_refused("Track { Point \"0 0\" Point \"200 0\" Point \"400 0\" }", "itself near");
    assert_refused("Track { Point \"0 0\" Point \"200 0 190\" Point \"0 200\" }",
                   "steeper than 60%");
    assert_refused("Track { " OVAL "Point \"-90 0 0 0 60\" }", "point 6: a banking of 60");
    assert_refused("Track { " OVAL "Checkpoint 100  Checkpoint 5000 }",
                   "must be on the 1114 m lap");
    assert_refused("Track { " OVAL "Bridge \"100 5000\" }", "bridge 1 is past the end");
    assert_refused("Track { Circuit \"missing.csv\" }", "missing.csv: no such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straights_and_arcs_have_their_length_and_curvature),
        cmocka_unit_test(surfaces_run_from_asphalt_over_kerb_to_grass_or_gravel),
        cmocka_unit_test(a_gravel_trap_starts_at_the_barrier_and_curves_in_to_the_road),
        cmocka_unit_test(banking_raises_the_right_side_and_grade_tilts_the_normal),
        cmocka_unit_test(the_normal_follows_the_height_over_road_run_off_and_terrain),
        cmocka_unit_test(a_crossing_becomes_a_bridge_and_each_car_stays_on_its_level),
        cmocka_unit_test(piers_are_solid_and_stay_under_even_a_banked_deck),
        cmocka_unit_test(solids_become_colliders_and_are_found_with_or_without_a_hint),
        cmocka_unit_test(the_start_checkpoints_and_cameras_go_where_they_are_asked),
        cmocka_unit_test(terrain_takes_a_height_map_hills_and_lakes),
        cmocka_unit_test(far_and_wild_positions_get_finite_answers),
        cmocka_unit_test(impossible_tracks_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
