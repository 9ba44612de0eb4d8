/* The deck along the foot of a race being watched: the timeline, and a button for most commands. */
#pragma once

#include "client/ui/ui.h"
#include "client/view/broadcast.h"

enum { DECK_HEIGHT = 74 };

/* Returns the command of a button that was clicked. */
WatchCommand deck_work(Ui *ui, Rect rect, Broadcast *broadcast, const char *camera_key);
