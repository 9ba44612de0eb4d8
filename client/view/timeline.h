/* The timeline: the whole recording from left to right, marked with laps, overtakes, incidents and
 * missing frames. Dragging it seeks, and clicking a mark goes to what it marks. */
#pragma once

#include "client/ui/ui.h"
#include "client/view/broadcast.h"

enum { TIMELINE_HEIGHT = 36 };

void timeline_work(Ui *ui, Rect rect, Broadcast *broadcast);

/* The colour of its marks. */
Colour highlight_colour(const Highlight *highlight);

/* "1:23.4", or "−2.0" in the countdown. */
TimeText timeline_clock(double time_s);
