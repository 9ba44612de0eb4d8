/* Every shipped scene, as it is and after seeded random edits of all that the editor can do: load,
 * save and load again gives the same entities, and a second save the same bytes. */
#include <glob.h>

#include "client/editor/course.h"
#include "client/editor/pose.h"
#include "common/base/file.h"
#include "common/base/random.h"
#include "common/scene/edit.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

enum { SEEDS = 3, EDITS = 150, EDITS_TO_A_CHECK = 25 };

static Error error;

static Buffer save_and_read(Document *document, const char *path) {
    Buffer file = {0};
    assert_ok(document_save(document, path, &error) && file_read(path, 1 << 24, &file, &error),
              error);
    return file;
}

static void check_round_trip(Document *document) {
    Path path = test_path("saved.scene");
    Buffer first = save_and_read(document, path.text);
    Document *again = document_open(path.text, &error);
    assert_ok(again, error);
    assert_scenes_equal(document->scene, again->scene);
    Buffer second = save_and_read(again, path.text);
    assert_string_equal(buffer_text(&first), buffer_text(&second));
    document_close(again, false);
    buffer_free(&first);
    buffer_free(&second);
}

static Entity *any_entity(const Scene *scene, Random *random) {
    return scene_entity(scene, random_below(random, scene_count(scene)));
}

static Vec3 any_vector(Random *random, float reach) {
    float x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (Vec3){x, y, random_between(random, -reach, reach)};
}

static void write_any_value(const Scene *scene, const Property *property, Random *random,
                            Buffer *text) {
    static const char *const texts[] = {"a \"quoted\" # {word}", "back\\slash", "Nürburg 鈴鹿",
                                        "on", "off"};
    if (property->kind == PROPERTY_REFERENCE) {
        buffer_printf(text, "%s", any_entity(scene, random)->name);
    } else if (property->kind == PROPERTY_ENUM) {
        buffer_printf(text, "%s", property->choices[random_below(random, 2)]);
    } else if (property->kind == PROPERTY_TEXT || property->kind == PROPERTY_PATH ||
               property->kind == PROPERTY_BOOL) {
        buffer_printf(text, "%s", texts[random_below(random, COUNT_OF(texts))]);
    } else {
        float low = (float)property_clamp(property, -1e4),
              high = (float)property_clamp(property, 1e4);
        for (int i = 0; i < maxi(property->columns, 1); i++)
            buffer_printf(text, property->kind == PROPERTY_INT ? "%.0f " : "%.7g ",
                          random_between(random, low, high));
    }
}

static bool set_any_property(Scene *scene, Entity *entity, Random *random) {
    Buffer name = {0}, text = {0};
    const Property *property = &(Property){.kind = PROPERTY_NESTED, .type = entity->type};
    while (property->kind == PROPERTY_NESTED) {
        property =
            &property->type->properties[random_below(random, property->type->property_count)];
        buffer_printf(&name, "%s%s", name.size ? "." : "", property->name);
    }
    write_any_value(scene, property, random, &text);
    bool ok = scene_set(scene, entity, buffer_text(&name), buffer_text(&text), &error);
    buffer_free(&name);
    buffer_free(&text);
    return ok;
}

static bool edit_marks(Document *document, const Track *track, Random *random) {
    Course course = {document, scene_first(document->scene, &track_type), track};
    MarkKind kind = random_below(random, MARK_CAMERA + 1);
    if (!course.spec || !course_count(&course, kind))
        return false;
    int index = random_below(random, course_count(&course, kind)), choice = random_below(random, 3);
    Vec3 place = any_vector(random, 300);
    if (choice == 0)
        return course_remove(&course, kind, index, &error);
    if (choice == 1)
        course_add(&course, kind, place);
    else if (kind == MARK_POINT)
        course_set_point(&course, index, (TrackPoint){place, 20, 50, 7, 200}, 200);
    else
        course_move(&course, kind, index, place);
    return true;
}

static bool edit_at_random(Document *document, const Track *track, Random *random) {
    Scene *scene = document->scene;
    Entity *entity = any_entity(scene, random), *other = any_entity(scene, random);
    int type_count = 0;
    while (scene_types(scene)[type_count])
        type_count++;
    const EntityType *type = scene_types(scene)[random_below(random, type_count)];
    Vec3 position = any_vector(random, 5e4f), turn = any_vector(random, 400);
    switch (random_below(random, 11)) {
    case 0:
        return !type->single && document_add(document, type, type->name, NULL, &error);
    case 1:
        return !entity->type->single &&
               document_add(document, entity->type, entity->name, entity, &error);
    case 2:
        return scene_rename(scene, entity, path_format("\"%.20s\" #2", other->name).text, &error);
    case 3:
        return random_below(random, 2) && scene_remove(scene, entity, &error);
    case 4:
        pose_set(entity, (Placement){position, turn, any_vector(random, 3)});
        return true;
    case 5:
        entity = scene_next(scene, &group_type, NULL);
        return entity && pose_set_member(scene, entity, other, random_below(random, 3), &error);
    case 6:
        return edit_marks(document, track, random);
    case 7:
        return random_below(random, 2) ? document_undo(document) : document_redo(document);
    default:
        return set_any_property(scene, entity, random);
    }
}

static void check_scene(const char *path, const Track *track, uint64_t seed) {
    Random random = {seed};
    Document *document = document_open(path, &error), *original = document_open(path, &error);
    assert_ok(document && original, error);
    check_round_trip(document);
    int made = 0;
    for (int i = 1; i <= EDITS; i++) {
        bool ok = edit_at_random(document, track, &random);
        document_touch(document);
        if (!ok)
            document_restart(document);
        assert_ok(document_commit(document, &error), error);
        made += ok;
        if (i % EDITS_TO_A_CHECK == 0)
            check_round_trip(document);
    }
    assert_true(made > EDITS / 4);
    while (document_undo(document)) {
    }
    assert_scenes_equal(document->scene, original->scene);
    document_close(document, false);
    document_close(original, false);
}

TEST(shipped_scenes_and_random_edits_of_them_survive_saving_and_undoing) {
    Track *track = test_track_short();
    glob_t found;
    assert_int_equal(glob(CHICANE_SOURCE_DIR "/assets/*/*.scene", 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 8);
    for (size_t i = 0; i < found.gl_pathc * SEEDS; i++)
        check_scene(found.gl_pathv[i / SEEDS], track, i);
    globfree(&found);
    track_free(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_scenes_and_random_edits_of_them_survive_saving_and_undoing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
