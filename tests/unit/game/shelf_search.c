#include "client/game/shelf.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

static void record_win(const char *winner, const char *name) {
    BotRace *race = bot_race_create((BotRaceOptions){.time_limit_ms = 100});
    snprintf(race->setup.entrants[0].name, NAME_BYTES, "%s", winner);
    record_race(race, name);
}

static int count_found(Shelf *shelf, const char *words) {
    ShelfSearch search = {0};
    while (!shelf_search(shelf, &search, shelf_mentions, words)) {
    }
    free(search.found.items);
    return search.found.count;
}

TEST(listing_reads_no_file_and_words_match_in_any_case_order_or_accent) {
    record_win("Zoë Ångström", "final.chr");
    record_win("Жанна", "heat.chr");
    test_write("broken \xff.chr", "not a recording");
    Shelf shelf = shelf_open(test_path("").text);
    assert_int_equal(count_found(&shelf, ""), 3);
    for (int i = 0; i < shelf.entries.count; i++)
        assert_false(shelf.entries.items[i].summarised);
    assert_int_equal(count_found(&shelf, "angstrom  ZOE"), 1);
    assert_int_equal(count_found(&shelf, "жанна heat"), 1);
    assert_int_equal(count_found(&shelf, "жанна final"), 0);
    shelf_free(&shelf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listing_reads_no_file_and_words_match_in_any_case_order_or_accent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
