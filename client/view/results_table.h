/* The classification as a table, in as many columns as it takes to show every driver at once. */
#pragma once

#include "client/ui/text.h"
#include "client/view/timing.h"
#include "common/replay/notice.h"

/* What a classification shows for one driver: the leader's time or best lap, and others' gaps to
 * it. `gaps`, if not NULL, is for a race that is still being run. */
TimeText results_time_text(const RaceSetup *setup, const Results *results, int index,
                           const Gaps *gaps);

/* Paints from the top of `rect`, with `own_car` (or -1) marked. */
void results_table_paint(Painter *painter, Rect rect, const RaceSetup *setup,
                         const Results *results, const Gaps *gaps, int own_car);

/* One car's laps with their sectors, the latest that fit, and its best of each marked. */
void results_laps_paint(Painter *painter, Rect rect, const Timing *timing, int car);

/* How much of `most` in height the table takes. */
float results_table_height(int count, float most);
