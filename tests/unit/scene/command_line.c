#include "common/scene/command_line.h"

#include "tests/support/scenes.h"
#include "tests/support/test.h"

typedef struct {
    Arena arena;
    Crate crate;
    TextList operands;
} Parsed;

static CommandVerdict parse(Parsed *parsed, const char *const *arguments, int count) {
    char *argv[16] = {"sample"};
    memcpy(argv + 1, arguments, (size_t)count * sizeof *argv);
    properties_init(&crate_type, &parsed->crate, &parsed->arena);
    const OptionGroup group = {"Options", &crate_type, &parsed->crate};
    const CommandLine line = {"sample", "Usage: sample", NULL, &group, 1};
    return command_line_parse(&line, count + 1, argv, &parsed->operands, &parsed->arena);
}

TEST(options_set_properties_and_can_be_passed_on) {
    const char *const arguments[] = {"one",   "--side-count", "8", "--no-hollow", "--tag=a;b", "-l",
                                     "--x y", "--tag",        "c", "--",          "--two"};
    Parsed first = {0}, second = {0};
    assert_int_equal(parse(&first, arguments, COUNT_OF(arguments)), COMMAND_RUN);
    assert_true(first.crate.sides == 8 && !first.crate.hollow && first.crate.tags.count == 2);
    assert_string_equal(first.crate.label, "--x y");
    assert_int_equal(first.operands.count, 2);
    assert_string_equal(first.operands.items[1], "--two");

    TextList options = command_line_options(&crate_type, &first.crate, &first.arena);
    assert_int_equal(options.count, 5);
    assert_int_equal(parse(&second, options.items, options.count), COMMAND_RUN);
    for (int i = 0; i < crate_type.property_count; i++)
        assert_true(property_equal(&crate_type.properties[i], &first.crate, &second.crate));
    arena_free(&first.arena);
    arena_free(&second.arena);
}

TEST(wrong_usage_is_refused_and_help_is_answered) {
    const char *const wrong[] = {"--side-count=3", "--side-count", "--mess=3", "-q",
                                 "--hollow=on",    "--distance=1"};
    Parsed parsed = {0};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(parse(&parsed, &wrong[i], 1), COMMAND_WRONG);
    assert_int_equal(parse(&parsed, (const char *[]){"--help"}, 1), COMMAND_ANSWERED);
    assert_int_equal(parse(&parsed, (const char *[]){"--version"}, 1), COMMAND_ANSWERED);
    arena_free(&parsed.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_set_properties_and_can_be_passed_on),
        cmocka_unit_test(wrong_usage_is_refused_and_help_is_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
