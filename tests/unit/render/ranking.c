#include "client/render/ranking.h"

#include "common/base/random.h"
#include "tests/support/test.h"

static int by_key_then_index(const void *left, const void *right) {
    const Rank *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->index - b->index;
}

TEST(any_keys_come_out_as_a_stable_sort_leaves_them) {
    enum { MOST = 600 };
    Random random = {1};
    Ranking ranking = {0};
    for (int round = 0; round < 300; round++) {
        /* Few bits vary in some rounds, which makes ties and digits to pass over. */
        uint64_t varying = UINT64_MAX, fixed = random_next(&random);
        for (int i = 0; i < round % 6; i++)
            varying &= random_next(&random);
        Rank expected[MOST];
        int count = round < 3 ? round : random_below(&random, MOST);
        ranking.ranks.count = 0;
        for (int i = 0; i < count; i++)
            *ARRAY_PUSH(ranking.ranks) = expected[i] =
                (Rank){fixed ^ (random_next(&random) & varying), i};
        ranking_sort(&ranking);
        qsort(expected, count, sizeof *expected, by_key_then_index);
        assert_int_equal(ranking.ranks.count, count);
        for (int i = 0; i < count; i++)
            assert_int_equal(ranking.ranks.items[i].index, expected[i].index);
    }
    ranking_free(&ranking);
}

TEST(keys_rise_with_their_numbers) {
    const float rising[] = {0, 1e-30f, 0.3f, 1, 1.0000001f, 5e4f, INFINITY};
    for (int i = 1; i < COUNT_OF(rising); i++)
        assert_true(rank_key(rising[i - 1]) < rank_key(rising[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_keys_come_out_as_a_stable_sort_leaves_them),
        cmocka_unit_test(keys_rise_with_their_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
