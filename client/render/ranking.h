/* Puts things in order by a number. A frame sorts thousands, and qsort takes five times as long. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "common/base/memory.h"

typedef struct {
    uint64_t key;
    int index; /* of the thing, in the caller's array */
} Rank;

typedef ARRAY(Rank) Ranks;

/* All zero is empty, and it can be filled again and again. */
typedef struct {
    Ranks ranks, spare;
} Ranking;

/* Sorts `ranks` by rising key. Equal keys keep their order. */
void ranking_sort(Ranking *ranking);
void ranking_free(Ranking *ranking);

/* A key that rises with a number that is not negative. */
static inline uint32_t rank_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
