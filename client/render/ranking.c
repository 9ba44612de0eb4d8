#include "client/render/ranking.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void sort_by_digit(const Ranks *from, Ranks *to, int shift) {
    int starts[DIGITS + 1] = {0};
    for (int i = 0; i < from->count; i++)
        starts[(from->items[i].key >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    to->count = 0;
    Rank *sorted = ARRAY_EXTEND(*to, from->count);
    for (int i = 0; i < from->count; i++)
        sorted[starts[(from->items[i].key >> shift) % DIGITS]++] = from->items[i];
}

/* A radix sort from the lowest digit up, which passes over the bits in which all keys agree. */
void ranking_sort(Ranking *ranking) {
    uint64_t differing = 0;
    for (int i = 1; i < ranking->ranks.count; i++)
        differing |= ranking->ranks.items[i].key ^ ranking->ranks.items[0].key;
    while (differing) {
        int shift = __builtin_ctzll(differing);
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
        sort_by_digit(&ranking->ranks, &ranking->spare, shift);
        *ranking = (Ranking){ranking->spare, ranking->ranks};
    }
}

void ranking_free(Ranking *ranking) {
    free(ranking->ranks.items);
    free(ranking->spare.items);
}
