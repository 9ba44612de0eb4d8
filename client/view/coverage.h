/* What a recording covers: whether its file is still growing, and what is missing from it. */
#pragma once

#include "common/replay/reader.h"

typedef struct {
    Survey survey;
    bool growing;
    double looked_s, grew_s; /* by the caller's clock */
} Coverage;

Coverage coverage_of(Recording *recording);

/* Now and then, takes in what has been added to a file that was not closed. */
void coverage_follow_file(Coverage *coverage, Recording *recording, double now_s);

typedef struct {
    char text[200];
} CoverageText;

/* "Damaged: 2.0 s missing, from 0:31.000"; empty if nothing worth a mention is wrong. */
CoverageText coverage_describe(const Coverage *coverage, const Recording *recording);

typedef struct {
    double from_s, to_s; /* the frames on either side */
} Hole;

/* Whether the time lies in a hole too long for cars to be carried across. */
bool coverage_find_hole(Recording *recording, double time_s, Hole *hole);
