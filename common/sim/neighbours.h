/* Finds the cars near a place in constant time. The plane is cut into strips each way, and each
 * strip has a bit for every car that reaches into it; the strips repeat, so an answer may include
 * cars that are far away. */
#pragma once

#include "common/base/vector.h"

enum { NEIGHBOUR_STRIPS = 128, NEIGHBOUR_STRIP_M = 8 };

/* All zero is empty. */
typedef struct {
    uint64_t strips[2][NEIGHBOUR_STRIPS];
} Neighbours;

/* Adds car `index`, below 64, as filling a circle. */
void neighbours_add(Neighbours *neighbours, int index, Vec2 centre, float radius_m);

/* A bit for each car that may reach into a circle. */
uint64_t neighbours_find(const Neighbours *neighbours, Vec2 centre, float radius_m);

/* Takes the lowest index out of a set that is not empty. */
static inline int take_lowest(uint64_t *set) {
    int index = __builtin_ctzll(*set);
    *set &= *set - 1;
    return index;
}
