/* The editor, worked with real mouse and key events. */
#include <unistd.h>

#include "common/base/file.h"
#include "tests/support/agreement.h"
#include "tests/support/client/operator.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static const char window[] = "480x360";
static const char model_3ds[] = "/usr/share/assimp/models/3DS/test1.3ds";

static Error error;

static float off_centre_m(const Track *track, Vec3 point) {
    return fabsf(track_locate(track, point, TRACK_NO_HINT).offset_m);
}

/* Drags the first point 30 m outwards, and returns where it has gone. */
static Vec3 move_a_point(Operator *user) {
    Editor *editor = operator_editor(user);
    operator_click(user, "Road");
    Course course = editor_course(editor);
    Vec3 from = course_point(&course, 0).position,
         to = vec3_add_scaled(from, course_left(&course, 0), -30);
    assert_near(off_centre_m(editor_track(editor), to), 30, 1);
    operator_drag(user, operator_spot(user, from), operator_spot(user, to));
    Vec3 moved = course_point(&course, 0).position;
    assert_near(vec3_distance(moved, to), 0, 6); /* a pixel is some 2 m */
    assert_near(off_centre_m(editor_track(editor), moved), 0, 0.5);
    return moved;
}

static void check_served(const char *path, Vec3 moved, Vec3 clone_position) {
    Process *server = process_start(
        ARGUMENTS("chicane-server", "--bind", "127.0.0.1", "--port", "0", "--track", path,
                  "--players", "1", "--time-limit", "2", "--races", "1", "--no-record", "--json"));
    const char *address = process_address(server);
    Path records = test_path("guest/records"), data = path_format("%s", getenv("XDG_DATA_HOME"));
    Track *saved = track_load(path, &error);
    assert_ok(saved, error);
    assert_int_equal(unlink(path), 0);
    setenv("XDG_DATA_HOME", test_path("guest").text, 1);
    Process *guest = process_start(ARGUMENTS("chicane-bot", address, "--record-dir", records.text));
    setenv("XDG_DATA_HOME", data.text, 1);
    process_expect(guest, 0);
    process_expect(server, 0);

    Recording *recording = agreement_open_only(records.text);
    const Track *track = recording_setup(recording)->track;
    assert_true(track->hash == saved->hash);
    assert_near(off_centre_m(track, moved), 0, 0.5);
    const Solid *clone = scene_values(track->scene, &solid_type, "test1.2");
    const Material *material =
        clone ? scene_values(track->scene, &material_type, clone->material) : NULL;
    require(material);
    assert_near(vec3_distance(clone->placement.position, clone_position), 0, 0);
    assert_near(vec3_distance(material->color, (Vec3){1, 0.2f, 0}), 0, 0);
    Moment moment;
    recording_moment(recording, 1.9, &moment);
    assert_true(vec3_length(moment.cars[0].velocity) > 3);
    recording_free(recording);
    track_free(saved);
    process_free(guest);
    process_free(server);
}

TEST(a_circuit_is_imported_edited_saved_and_raced_by_a_client_that_never_had_it) {
    Buffer csv = {0}, saved = {0};
    test_circuit_csv(900, 5, &csv);
    Path circuit = test_write("Ring.csv", buffer_text(&csv)), path = test_path("made/ring.scene");
    Operator *user = operator_start(window, ARGUMENTS("edit"));
    operator_click(user, "Open");
    operator_enter(user, circuit.text);
    operator_assert_selected(user, "Ring");
    Vec3 moved = move_a_point(user);

    operator_click(user, "Add file");
    operator_enter(user, model_3ds);
    operator_click(user, "Clone");
    operator_assert_selected(user, "test1.2");
    const Solid *solid = operator_values(user, "test1"), *clone = operator_values(user, "test1.2");
    Vec3 clone_position = clone->placement.position;
    assert_true(solid->shape == SHAPE_BOX &&
                vec3_distance(solid->placement.position, clone_position) > 1);

    operator_search(user, "test1");
    operator_type_into(user, "##Material:0", "New Material");
    operator_type_into(user, "##Color:0", "#ff3300");
    const Material *material = operator_values(user, "Material.1");
    assert_string_equal(clone->material, "Material.1");
    assert_near(material->color.z, 0, 0);
    operator_do(user, "key ctrl+z");
    assert_near(material->color.z, 1, 0);
    operator_click(user, "Undo");
    assert_string_equal(clone->material, "");
    assert_null(scene_find(editor_scene(operator_editor(user)), "Material.1"));
    operator_do(user, "key ctrl+y ctrl+y ctrl+s");
    operator_enter(user, path.text);
    operator_click(user, "Close");
    assert_false(user->running);
    assert_int_equal(operator_stop(user), 0);

    assert_ok(file_read(path.text, 1 << 20, &saved, &error), error);
    assert_contains(buffer_text(&saved), "Solid : \"test1\" { Name \"test1.2\"  Position");
    assert_null(strstr(buffer_text(&saved), "Roughness"));
    check_served(path.text, moved, clone_position);
    buffer_free(&csv);
    buffer_free(&saved);
}

static const char yard[] =
    "Material { Name paint }\n"
    "Solid { Name a  Shape box  Size 2  Position \"-4 0 1\"  Material paint }\n"
    "Solid : a { Name b  Position \"4 0 1\" }\n";

static void work_the_handles(Operator *user) {
    Editor *editor = operator_editor(user);
    const Solid *solid = operator_values(user, "b");
    const Placement *pose = &solid->placement;
    operator_point(user, operator_spot(user, pose->position), "click 1");
    operator_assert_selected(user, "b");
    assert_near(solid->distance_m, vec3_distance(editor->eye.lens.eye, pose->position), 2);
    float length_m = HANDLE_LENGTH * eye_unit_m(&editor->eye, pose->position);
    Vec3 top = vec3_add(pose->position, (Vec3){0, 0, length_m});
    operator_drag(user, operator_spot(user, top),
                  operator_spot(user, vec3_add(top, (Vec3){0, 0, 3})));
    assert_near(vec3_distance(pose->position, (Vec3){4, 0, 4}), 0, 0.3);
    operator_do(user, "key g l 3");
    assert_near(pose->position.z, 1, 0.02);
    assert_int_equal(solid->lod, 0);
    assert_int_equal(solid->forced_lod, 0);
    Vec2 centre = operator_spot(user, pose->position);
    operator_drag(user, centre, vec2_add(centre, (Vec2){90, 0}));
    assert_near(pose->scale.y, 2, 0.1);
    operator_do(user, "key 2");
    Vec2 rim =
        operator_spot(user, vec3_add_scaled(pose->position, (Vec3){0.7f, -0.7f, 0}, length_m));
    operator_drag(user, rim, vec2_add(centre, vec2_left(vec2_sub(centre, rim))));
    assert_near(vec3_distance(pose->rotation_deg, (Vec3){0, 0, 90}), 0, 4);
    operator_do(user, "key 1");
}

static void work_the_grid(Operator *user) {
    const Solid *clone = operator_values(user, "b");
    operator_click(user, "##Scale revert0");
    assert_near(clone->placement.scale.x, 1, 0);
    operator_search(user, "paint");
    const Material *paint = operator_values(user, "paint");
    operator_type_into(user, "##Roughness:0", "7");
    assert_contains(operator_editor(user)->notice.text.text, "outside the range 0 to 1");
    Vec2 cell = operator_widget(user, "##Roughness:0");
    operator_drag(user, cell, vec2_add(cell, (Vec2){-20, 0}));
    assert_near(paint->roughness, 0.3, 0.03);
    operator_do(user, "key ctrl+z F2"); /* a whole drag is one step */
    assert_near(paint->roughness, 0.5, 0);
    operator_enter(user, "rust");
    assert_string_equal(clone->material, "rust");
    operator_do(user, "key Delete");
    assert_contains(operator_editor(user)->dialogue.text,
                    "rust is still used by a (Solid), b (Solid)");
    operator_do(user, "key Escape");
    assert_string_equal(clone->material, "rust");
}

static void work_a_group(Operator *user) {
    Path part = test_path("part.scene");
    operator_point(user, operator_spot(user, (Vec3){-4, 0, 1}), "click 1 key ctrl+g keydown shift");
    operator_point(user, operator_spot(user, (Vec3){4, 0, 1}), "click 1");
    operator_do(user, "keyup shift");
    assert_int_equal(((const Group *)operator_values(user, "Group.1"))->members.count, 2);
    assert_near(((const Solid *)operator_values(user, "b"))->placement.position.x, 8, 0.3);
    operator_click(user, "Export");
    operator_enter(user, part.text);
    SDL_Event drop = {.drop = {SDL_DROPFILE, .file = SDL_strdup(part.text)}};
    SDL_PushEvent(&drop);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the game frees a dropped name */
    operator_frame(user);
    operator_assert_selected(user, "part");
    assert_string_equal(((const Solid *)operator_values(user, "part/b"))->material, "part/rust");
}

TEST(scenery_is_arranged_and_unsaved_work_outlives_the_program) {
    Path path = test_write("yard.scene", yard);
    Operator *user = operator_start(window, ARGUMENTS("edit", path.text));
    work_the_handles(user);
    work_the_grid(user);
    work_a_group(user);
    for (int asked = 0; asked < 2; asked++) { /* the second time, it goes */
        assert_true(user->running);
        SDL_PushEvent(&(SDL_Event){SDL_QUIT});
        operator_frame(user);
        operator_frame(user);
    }
    assert_false(user->running);
    operator_stop(user);

    user = operator_start(window, ARGUMENTS("edit", path.text));
    operator_click(user, "Recover");
    operator_values(user, "part/b");
    Path draft = document_draft_path(editor_document(operator_editor(user)));
    operator_click(user, "Close");
    operator_click(user, "Cancel");
    operator_click(user, "Close");
    operator_click(user, "Don't save");
    assert_false(user->running);
    assert_int_equal(operator_stop(user), 0);
    Buffer file = {0};
    assert_ok(file_read(path.text, 1 << 20, &file, &error), error);
    assert_string_equal(buffer_text(&file), yard);
    assert_int_not_equal(access(draft.text, F_OK), 0);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_circuit_is_imported_edited_saved_and_raced_by_a_client_that_never_had_it),
        cmocka_unit_test(scenery_is_arranged_and_unsaved_work_outlives_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
