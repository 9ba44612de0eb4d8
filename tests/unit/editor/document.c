/* Opening, saving and recovering documents, and bringing files into them. */
#include "client/editor/document.h"

#include <unistd.h>

#include "client/editor/intake.h"
#include "common/base/file.h"
#include "common/scene/visual_types.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static Error error;

static Document *open_document(const char *name) {
    test_path(""); /* so that the user's content is the test's own */
    Document *document = document_open(name, &error);
    assert_ok(document, error);
    return document;
}

static bool assign(Document *document, const char *assignment) {
    assert_ok(scene_assign(document->scene, assignment, &error), error);
    document_touch(document);
    return document_commit(document, &error);
}

static void assert_file_holds(const char *path, const char *part) {
    Buffer file = {0};
    assert_ok(file_read(path, 1 << 20, &file, &error), error);
    assert_contains(buffer_text(&file), part);
    buffer_free(&file);
}

TEST(a_file_that_does_not_exist_is_a_new_track_that_can_be_built) {
    Path path = test_path("deep/er/ring.scene");
    Document *document = open_document(path.text);
    Track *track = track_from_scene(document->scene, &error);
    assert_ok(track, error);
    assert_string_equal(track->name, "ring");
    assert_false(document->untitled || document_is_unsaved(document));
    assert_int_not_equal(access(path.text, F_OK), 0);
    assert_ok(document_save(document, path.text, &error), error);
    assert_file_holds(path.text, "Name \"ring\"");
    track_free(track);
    document_close(document, true);
}

TEST(a_new_track_is_called_after_the_file_that_it_is_first_saved_as) {
    Document *document = open_document("");
    assert_ok(document_save(document, test_path("quarry.scene").text, &error), error);
    assert_ok(document_save(document, test_path("spare.scene").text, &error), error);
    assert_file_holds(test_path("spare.scene").text, "Name \"quarry\"");
    assert_false(document_is_unsaved(document));
    document_close(document, false);
}

TEST(circuits_and_installed_content_are_never_saved_over) {
    Buffer csv = {0};
    test_circuit_csv(1000, 5, &csv);
    const char *const cases[][2] = {{"Ring.csv", "tracks/Ring.scene"},
                                    {"lakeside", "tracks/lakeside.scene"},
                                    {"gt", "cars/gt.scene"}};
    Path circuit = test_write(cases[0][0], buffer_text(&csv));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Document *document = open_document(i ? cases[i][0] : circuit.text);
        assert_true(document->untitled);
        assert_string_equal(document->path.text, path_data(cases[i][1]).text);
        document_close(document, true);
    }
    buffer_free(&csv);
}

TEST(what_cannot_be_opened_is_refused_with_its_cause) {
    assert_null(document_open(test_write("bad.scene", "Solid {\n Postion 1 }").text, &error));
    assert_contains(error.text, "bad.scene:2:2: Solid has no property \"Postion\"");
    assert_null(document_open(test_path("absent.csv").text, &error));
    assert_contains(error.text, "absent.csv: No such file");
    assert_null(document_open("lakesid", &error));
    assert_contains(error.text, "lakeside");
}

TEST(saving_keeps_comments_and_clones_and_notices_another_programs_change) {
    Path path = test_write("yard.scene", "# The yard\nSolid { Name a  Scale 2 # twice\n}\n");
    Document *document = open_document(path.text);
    Entity *source = scene_find(document->scene, "a");
    Entity *second = document_add(document, &solid_type, "a", source, &error);
    assert_string_equal(second->name, "a.2");
    assert_string_equal(document_add(document, &solid_type, "a.2", second, &error)->name, "a.3");
    assert_ok(document_commit(document, &error), error);
    assert_true(document_is_unsaved(document));
    assert_false(document_would_overwrite(document, path.text));
    assert_ok(document_save(document, path.text, &error), error);
    assert_false(document_is_unsaved(document) || document_would_overwrite(document, path.text));
    assert_file_holds(path.text, "# The yard\n");
    assert_file_holds(path.text, "# twice\n");
    assert_file_holds(path.text,
                      "Solid : \"a\" { Name \"a.2\" }\nSolid : \"a.2\" { Name \"a.3\" }");

    test_write("yard.scene", "Solid { Name mine }");
    assert_true(document_would_overwrite(document, path.text));
    assert_true(document_would_overwrite(document, test_write("other.scene", "").text));
    assert_true(document_undo(document) && document_is_unsaved(document));
    assert_false(document_save(document, test_path("yard.scene/inside.scene").text, &error));
    assert_contains(error.text, "not a folder");
    assert_true(document_is_unsaved(document));
    document_close(document, false);
}

TEST(unsaved_work_is_recovered_after_a_crash) {
    Path path = test_write("crash.scene", "# kept\nSolid { Name a }");
    Document *crashed = open_document(path.text);
    assert_true(assign(crashed, "a.Position=1 2 3"));
    assert_ok(document_keep_draft(crashed, &error), error);

    Document *declined = open_document(path.text);
    assert_true(document_can_recover(declined));
    assert_ok(document_keep_draft(declined, &error), error);
    document_close(declined, false); /* an offer that is put off loses nothing */

    Document *next = open_document(path.text);
    assert_true(document_can_recover(next));
    assert_ok(document_recover(next, &error), error);
    assert_scenes_equal(next->scene, crashed->scene);
    assert_true(document_is_unsaved(next));
    assert_ok(document_save(next, path.text, &error), error);
    assert_file_holds(path.text, "# kept");
    assert_int_not_equal(access(document_draft_path(next).text, F_OK), 0);
    document_close(next, true);
    document_close(crashed, false);
}

TEST(a_draft_goes_when_there_is_nothing_to_recover) {
    Document *document = open_document(test_write("tidy.scene", "Solid { Name a }").text);
    Path draft = document_draft_path(document), raced;
    assert_true(document_race_file(document, &raced, &error));
    assert_string_equal(raced.text, document->path.text);
    assert_true(assign(document, "a.Scale=2") && document_race_file(document, &raced, &error));
    assert_string_equal(raced.text, draft.text);
    assert_file_holds(draft.text, "Scale");
    assert_true(document_undo(document) && document_keep_draft(document, &error));
    assert_int_not_equal(access(draft.text, F_OK), 0);
    assert_true(document_redo(document) && document_keep_draft(document, &error));
    document_close(document, false);
    assert_int_not_equal(access(draft.text, F_OK), 0);
}

TEST(only_looks_can_change_in_a_race_that_is_not_ours) {
    Document *file = open_document(
        test_write("race.scene", "Track { Name t }  Car { Name c }  Landmark { Name boat }\n"
                                 "Solid { Name wall  Shape box }  Solid { Name flag }\n"
                                 "Group { Name g  Member wall }  Group { Name h  Member flag }")
            .text);
    Document *document = document_copy_looks(file->scene, "", &error);
    assert_ok(document, error);
    const char *const looks[] = {"wall.Tint=1 0 0", "flag.Position=5 0 0", "h.Scale=2",
                                 "c.Model=van.glb", "Environment.Day.CloudCover=1"};
    const char *const physics[] = {"wall.Position=5 0 0", "wall.Size=3",    "flag.Shape=box",
                                   "g.Rotation=0 0 9",    "boat.Count=2",   "t.Point=1 2",
                                   "t.Terrain.Relief=1",  "c.Front.Grip=1", "c.Mass=900"};
    for (int i = 0; i < COUNT_OF(physics); i++) {
        assert_false(assign(document, physics[i]));
        assert_contains(error.text, "physics");
        assert_scenes_equal(document->scene, file->scene);
    }
    for (int i = 0; i < COUNT_OF(looks); i++)
        assert_true(assign(document, looks[i]));
    assert_false(document_is_unsaved(document));
    document_close(document, true);
    document_close(file, true);
}

static Path write_model(const char *folder, const char *colour) {
    test_write(path_format("%s/hut.mtl", folder).text,
               path_format("newmtl m\nKd %s\nmap_Kd maps/wood.png\n", colour).text);
    test_write(path_format("%s/maps/wood.png", folder).text, "wood");
    return test_write(path_format("%s/hut.obj", folder).text,
                      "mtllib hut.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
}

TEST(a_model_from_elsewhere_is_copied_in_with_its_files_and_replaces_nothing) {
    Path red = write_model("red", "1 0 0"), blue = write_model("blue", "0 0 1");
    Intake intake;
    assert_ok(intake_file(red.text, test_path("red").text, &intake, &error), error);
    assert_false(intake.copied);
    const char *const names[] = {"imported/hut/hut.obj", "imported/hut-2/hut.obj"};
    for (int i = 0; i < 4; i++) {
        assert_ok(intake_file(i % 2 ? blue.text : red.text, NULL, &intake, &error), error);
        assert_string_equal(intake.name.text, names[i % 2]);
    }
    assert_file_holds(path_data("imported/hut/hut.mtl").text, "Kd 1 0 0");
    assert_file_holds(path_data("imported/hut-2/maps/wood.png").text, "wood");
    assert_ok(
        intake_file(path_join(path_assets().text, "models/cone.glb").text, NULL, &intake, &error),
        error);
    assert_string_equal(intake.name.text, "models/cone.glb");
    assert_false(intake_file(test_write("broken.3ds", "no model").text, NULL, &intake, &error));
    assert_contains(error.text, "broken.3ds");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_track_is_called_after_the_file_that_it_is_first_saved_as),
        cmocka_unit_test(a_file_that_does_not_exist_is_a_new_track_that_can_be_built),
        cmocka_unit_test(circuits_and_installed_content_are_never_saved_over),
        cmocka_unit_test(what_cannot_be_opened_is_refused_with_its_cause),
        cmocka_unit_test(saving_keeps_comments_and_clones_and_notices_another_programs_change),
        cmocka_unit_test(unsaved_work_is_recovered_after_a_crash),
        cmocka_unit_test(a_draft_goes_when_there_is_nothing_to_recover),
        cmocka_unit_test(only_looks_can_change_in_a_race_that_is_not_ours),
        cmocka_unit_test(a_model_from_elsewhere_is_copied_in_with_its_files_and_replaces_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
