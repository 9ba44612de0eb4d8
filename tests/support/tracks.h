/* Small tracks for tests. Each fails the test if it cannot be built; release it with track_free. */
#pragma once

#include "common/base/path.h"
#include "common/track/track.h"

/* A level circuit of 540 m with left and right turns: about 20 s a lap. */
Track *test_track_short(void);
/* The same as a .scene file in the test's scratch folder. */
Path test_track_short_file(void);

/* An oval of about 19 km, 200 m wide. The start line is at the origin, on a straight that runs east
 * along y = 0 from x = -1000 to 6000, and climbs: z = grade * x from x = -500 to 500. */
Track *test_track_slope(float grade);

/* Builds the text of a .scene file. */
Track *test_track_from_text(const char *text);

/* Circuit CSV for a lap of `length_m` with a point every `step_m`: a ring with gentle bulges. */
void test_circuit_csv(float length_m, float step_m, Buffer *out);

/* The file of a bare triangle, which is the quickest track to build and to unpack. */
Path test_track_least_file(const char *name);
