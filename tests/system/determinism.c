/* The same inputs give the same bits under every compiler, level of optimisation and processor. */
#include <inttypes.h>

#include "common/sim/world.h"
#include "tests/support/golden_race.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

/* A change that alters this hash alters races: once released, it needs a new SIMULATION_VERSION. */
static const uint64_t golden_hashes[] = {[1] = UINT64_C(0xb4eb0c7117ce8910)};

/* The races are built with no library but C's, so that none is needed for arm64. All their text is
 * ASCII, which needs no cleaning. */
static const char program[] =
    "#include <inttypes.h>\n"
    "#include <stdio.h>\n"
    "#include <string.h>\n"
    "#include \"tests/support/golden_race.h\"\n"
    "size_t __wrap_text_clean(char *out, size_t size, const char *text) {\n"
    "    return strlen(memmove(out, text, strlen(text) + 1));\n"
    "}\n"
    "int main(void) {\n"
    "    printf(\"%\" PRIx64 \" %\" PRIx64, golden_scripted_race(), golden_bot_race());\n"
    "}\n";

static const char sources[] =
    "common/base/{bytes,error,memory,path,random,text}.c "
    "common/scene/{car_types,property,scene}.c "
    "common/track/{cell_grid,complete,gates,ground,obstacles,piers,road,terrain,track}.c "
    "common/{sim,race,ai}/*.c common/frame/{channel,frame}.c tests/support/golden_race.c";

static void assert_same_bits(const char *compiler, const char *flags, const char *emulator) {
#if defined(__SANITIZE_ADDRESS__)
    skip(); /* these builds would be the same as the plain run's */
#endif
    Path script = path_format(
        "hash %s %s || exit %d; cd \"$0\" && %s %s -pipe -std=c17 -D_GNU_SOURCE -ffp-contract=off "
        "-fno-math-errno -fno-trapping-math -I. -idirafter /usr/include -ffunction-sections "
        "-fdata-sections -Wl,--gc-sections,--wrap=text_clean %s \"$1\" -lm -o \"$2\" && %s \"$2\"",
        compiler, emulator, EXIT_SKIPPED, compiler, flags, sources, emulator);
    Path source = test_write("golden.c", program), binary = test_path("golden");
    Process *build = process_start(
        ARGUMENTS("bash", "-c", script.text, CHICANE_SOURCE_DIR, source.text, binary.text));
    if (process_wait(build) == EXIT_SKIPPED) {
        process_free(build);
        skip();
        return;
    }
    process_expect(build, 0);
    Path expected = path_format("%" PRIx64 " %" PRIx64, golden_scripted_race(), golden_bot_race());
    assert_string_equal(process_output(build), expected.text);
    process_free(build);
}

TEST(a_race_with_contact_has_the_golden_hash) {
    require(SIMULATION_VERSION == COUNT_OF(golden_hashes) - 1);
    assert_int_equal(golden_scripted_race(), golden_hashes[SIMULATION_VERSION]);
}

TEST(gcc_unoptimised_agrees) {
    assert_same_bits("gcc", "-O0", "");
}

TEST(gcc_optimised_for_this_processor_agrees) {
    assert_same_bits("gcc", "-O2 -march=native", "");
}

TEST(clang_unoptimised_agrees) {
    assert_same_bits("clang", "-O0", "");
}

TEST(clang_optimised_for_this_processor_agrees) {
    assert_same_bits("clang", "-O2 -march=native", "");
}

TEST(arm64_agrees) {
    assert_same_bits("aarch64-linux-gnu-gcc", "-O2 -static", "qemu-aarch64");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_race_with_contact_has_the_golden_hash),
        cmocka_unit_test(gcc_unoptimised_agrees),
        cmocka_unit_test(gcc_optimised_for_this_processor_agrees),
        cmocka_unit_test(clang_unoptimised_agrees),
        cmocka_unit_test(clang_optimised_for_this_processor_agrees),
        cmocka_unit_test(arm64_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
