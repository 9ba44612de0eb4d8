#include <unistd.h>

#include "common/base/file.h"
#include "tests/support/test.h"

static void assert_path(Path path, const char *expected) {
    assert_string_equal(path.text, expected);
}

TEST(paths_are_taken_apart_and_related) {
    assert_path(path_absolute("/a/./b//../c/"), "/a/c");
    assert_path(path_relative("/a/b", "/a/b/c/d"), "c/d");
    assert_path(path_relative("/a/b", "/a/bc/d"), "../bc/d");
    assert_path(path_relative("/a", "/d"), "../d");
    assert_path(path_stem("/x.y/Spa.v2.csv"), "Spa.v2");
    assert_true(path_is_confined("a/..b/c..") && !path_is_confined("a/../../b") &&
                !path_is_confined("\\a"));
}

TEST(the_users_content_is_found_by_name_and_listed_when_it_is_not) {
    Path mine = test_write("data/chicane/tracks/Mine.scene", ""), found;
    Error error;
    assert_ok(path_find_named("tracks", "mine", &found, &error), error);
    assert_path(found, mine.text);
    assert_false(path_find_named("tracks", "other", &found, &error));
    assert_contains(error.text, "(Mine");
    assert_false(path_find_named("tracks", "other.csv", &found, &error));
    assert_contains(error.text, "other.csv: No such file");
}

static void assert_holds(const char *path, const char *expected) {
    Buffer text = {0};
    Error error;
    assert_ok(file_read(path, 100, &text, &error), error);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

TEST(a_draft_replaces_the_file_only_when_committed) {
    Path path = test_write("notes", "old"), link = test_path("link");
    assert_int_equal(symlink(path.text, link.text), 0);
    FileDraft draft;
    Error error;
    assert_ok(file_draft_open(&draft, path.text, &error), error);
    fputs("half", draft.stream);
    file_draft_discard(&draft);
    assert_holds(path.text, "old");
    assert_int_not_equal(access(draft.temporary.text, F_OK), 0);

    assert_ok(file_write(link.text, (Bytes){(const uint8_t *)"new", 3}, &error), error);
    assert_holds(path.text, "new");
    assert_false(file_write("/dev/full", (Bytes){(const uint8_t *)"new", 3}, &error));
    assert_contains(error.text, "No space left");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_taken_apart_and_related),
        cmocka_unit_test(the_users_content_is_found_by_name_and_listed_when_it_is_not),
        cmocka_unit_test(a_draft_replaces_the_file_only_when_committed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
