/* Holding a place: one move to the inside before a corner, made while the rival is still behind. */
#pragma once

#include "common/ai/lookout.h"

typedef struct {
    int side;     /* the lane to take: 1 left, -1 right, or 0 for no move */
    float hold_s; /* until the corner */
} Defence;

/* The move that the driver should make now. */
Defence defence_consider(const Situation *situation, const Lookout *lookout);
