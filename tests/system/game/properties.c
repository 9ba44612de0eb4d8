/* docs/properties.md is what the property tables say. */
#include "common/base/file.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

TEST(the_property_reference_is_current) {
    Process *process = process_run(0, ARGUMENTS("chicane", "properties"));
    Error error;
    Buffer page = {0};
    assert_ok(file_read(CHICANE_SOURCE_DIR "/docs/properties.md", 1 << 20, &page, &error), error);
    if (strcmp(buffer_text(&page), process_output(process)) != 0)
        fail_msg("run: build/bin/chicane properties > docs/properties.md");
    buffer_free(&page);
    process_free(process);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_property_reference_is_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
