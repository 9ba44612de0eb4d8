/* The track tools, judged by the track that is built from their edits. */
#include "client/editor/course.h"

#include "tests/support/test.h"
#include "tests/support/tracks.h"

static Error error;

static void rebuild(Course *course) {
    assert_ok(document_commit(course->document, &error), error);
    track_free((Track *)course->track);
    course->track = track_from_scene(course->document->scene, &error);
    assert_ok(course->track, error);
    course->built_start_m = course->spec->start_m;
}

static Course open_course(const char *path) {
    Document *document = document_open(path, &error);
    assert_ok(document, error);
    Course course = {document, scene_first(document->scene, &track_type)};
    course.spec->dressing = false;
    document_touch(document);
    rebuild(&course);
    return course;
}

static Path write_ring(void) {
    Buffer csv = {0};
    test_circuit_csv(1500, 5, &csv);
    Path path = test_write("ring.csv", buffer_text(&csv));
    buffer_free(&csv);
    return path;
}

static void close_course(Course *course) {
    track_free((Track *)course->track);
    document_close(course->document, false);
}

static RoadSample road_at(const Course *course, Vec3 position) {
    return track_section(course->track,
                         track_locate(course->track, position, TRACK_NO_HINT).distance_m);
}

TEST(a_point_of_a_close_line_takes_its_neighbours_along_smoothly) {
    Course course = open_course(write_ring().text);
    float reach_m = course_usual_reach(course.spec);
    assert_true(reach_m > 50);
    int count = course_count(&course, MARK_POINT), beyond = (int)(reach_m / 5) + 3;
    TrackPoint wanted = course_point(&course, 0), far = course_point(&course, beyond);
    TrackPoint before = course_point(&course, count - 10), after = course_point(&course, 10);
    wanted.position = vec3_add_scaled(wanted.position, course_left(&course, 0), -25);
    wanted.position.z = 8;
    wanted.banking_deg = 10;
    wanted.left_m = 11;
    for (int frame = 0; frame < 3; frame++) { /* as a drag does */
        document_restart(course.document);
        course_set_point(&course, 0, wanted, reach_m);
    }
    rebuild(&course);
    RoadSample road = road_at(&course, wanted.position);
    assert_near(vec3_distance(road.position, wanted.position), 0, 0.3);
    assert_near(road.bank, -tanf(10 * DEGREE), 0.01);
    assert_near(road.sides[SIDE_LEFT].edge_m, 11, 0.2);
    assert_near(vec3_distance(course_point(&course, beyond).position, far.position), 0, 0);
    /* Halfway out on either side, the first point included, they go half as far. */
    assert_near(course_point(&course, count - 10).position.z - before.position.z, 4, 0.5);
    assert_near(course_point(&course, 10).position.z - after.position.z, 4, 0.5);

    assert_true(document_undo(course.document));
    assert_near(course_point(&course, 0).position.z, 0, 0);
    assert_true(document_redo(course.document));
    assert_near(course_point(&course, 0).position.z, 8, 0);
    close_course(&course);
}

TEST(points_are_added_between_their_neighbours_and_three_always_remain) {
    Course course = open_course(test_path("new.scene").text);
    assert_near(course_usual_reach(course.spec), 0, 0);
    int count = course_count(&course, MARK_POINT);
    float length_m = course.track->length_m;
    assert_int_equal(course_add(&course, MARK_POINT, (Vec3){120, -80, 0}), 1);
    rebuild(&course);
    assert_true(course.track->length_m > length_m + 30);
    assert_ok(course_remove(&course, MARK_POINT, 1, &error), error);
    rebuild(&course);
    assert_near(course.track->length_m, length_m, 0);
    for (; count > 3; count--)
        assert_ok(course_remove(&course, MARK_POINT, 0, &error), error);
    assert_false(course_remove(&course, MARK_POINT, 0, &error));
    assert_contains(error.text, "three points");
    close_course(&course);
}

TEST(checkpoints_go_where_they_are_put_and_stay_when_the_start_moves) {
    Course course = open_course(write_ring().text);
    int count = course.track->gate_count;
    Vec3 moved = track_point(course.track, course.track->gates[2].distance_m + 40, 0);
    Vec3 added = track_point(course.track, 60, 0), start = track_point(course.track, 420, 0);
    course_move(&course, MARK_CHECKPOINT, 2, moved);
    assert_int_equal(course_add(&course, MARK_CHECKPOINT, added), 1);
    rebuild(&course);
    assert_int_equal(course.track->gate_count, count + 1);
    assert_near(vec3_distance(course.track->gates[1].position, added), 0, 2);
    assert_near(vec3_distance(course.track->gates[3].position, moved), 0, 2);

    course_move(&course, MARK_CHECKPOINT, 0, start);
    assert_near(vec3_distance(course_position(&course, MARK_CHECKPOINT, 0), start), 0, 1);
    rebuild(&course);
    assert_near(vec3_distance(course.track->gates[0].position, start), 0, 1);
    assert_near(vec3_distance(course_position(&course, MARK_CHECKPOINT, 1), added), 0, 2);
    assert_false(course_remove(&course, MARK_CHECKPOINT, 0, &error));
    assert_ok(course_remove(&course, MARK_CHECKPOINT, 1, &error), error);
    rebuild(&course);
    assert_int_equal(course.track->gate_count, count);
    close_course(&course);
}

static float nearest_camera_m(const Track *track, Vec3 position) {
    float least_m = INFINITY;
    for (int i = 0; i < track->camera_count; i++)
        least_m = minf(least_m, vec3_distance(track->cameras[i].position, position));
    return least_m;
}

TEST(the_automatic_cameras_stay_when_one_is_moved) {
    Course course = open_course(write_ring().text);
    int count = course.track->camera_count;
    Vec3 kept = course.track->cameras[3].position, old = course.track->cameras[1].position;
    Vec3 moved = vec3_add(old, (Vec3){30, 0, 20});
    course_move(&course, MARK_CAMERA, 1, moved);
    course_add(&course, MARK_CAMERA, (Vec3){0});
    assert_ok(course_remove(&course, MARK_CAMERA, 0, &error), error);
    rebuild(&course);
    assert_int_equal(course.track->camera_count, count);
    assert_near(nearest_camera_m(course.track, kept), 0, 0.1);
    assert_near(nearest_camera_m(course.track, moved), 0, 0.1);
    assert_true(nearest_camera_m(course.track, old) > 10);
    close_course(&course);
}

TEST(a_circuit_files_points_can_be_taken_in) {
    write_ring();
    Course course = open_course(test_write("by_file.scene", "Track { Circuit ring.csv }").text);
    uint64_t hash = course.track->hash;
    assert_int_equal(course_count(&course, MARK_POINT), 0);
    assert_ok(course_take_circuit(&course, &error), error);
    rebuild(&course);
    assert_true(course_count(&course, MARK_POINT) > 250 && course.track->hash == hash);
    close_course(&course);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_of_a_close_line_takes_its_neighbours_along_smoothly),
        cmocka_unit_test(points_are_added_between_their_neighbours_and_three_always_remain),
        cmocka_unit_test(checkpoints_go_where_they_are_put_and_stay_when_the_start_moves),
        cmocka_unit_test(the_automatic_cameras_stay_when_one_is_moved),
        cmocka_unit_test(a_circuit_files_points_can_be_taken_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
