/* A test program's one studio, and the exhibit that it is looking at. Pictures stay valid until
 * the next exhibit is chosen. */
#pragma once

#include "tests/support/client/exhibits.h"

typedef struct {
    Studio *studio;
    Exhibit exhibit;
    Image *off, *on;
} Viewing;

/* For cmocka_run_group_tests. */
int viewing_open(void **state);
int viewing_close(void **state);

/* Loads an exhibit of one's own. */
Viewing *viewing_load(Exhibit exhibit);
/* Loads a technique's exhibit, and takes its picture without and then with the technique. */
Viewing *viewing_compare(const char *name);
/* Another picture of the exhibit, after more settings. */
Image *viewing_shoot(const char *settings);

/* A picture's colour, and its brightness, where a point of the exhibit appears. */
Vec3 color_at(const Image *picture, float x, float y, float z);
float light_at(const Image *picture, float x, float y, float z);
/* How far the colour there differs between two pictures. */
float change_at(const Image *before, const Image *after, float x, float y, float z);
