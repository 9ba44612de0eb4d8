/* The timing tower: the order and the intervals, and at full width each driver's gap, last and best
 * laps and sectors. A field too long for it shows its leaders, then those round the followed car.
 */
#pragma once

#include "client/ui/ui.h"
#include "client/view/board.h"
#include "client/view/broadcast.h"

enum { TOWER_WIDTH = 236 }; /* when it is not at full width */

/* Which of the board's rows are shown: the first `leaders`, then from `first`, `count` in all. */
typedef struct {
    int leaders, first, count;
} TowerRows;

/* `scroll` moves them from where the followed row puts them, and is held to what has an effect. */
TowerRows tower_rows(int field, int room, int followed, int *scroll);

/* From the top left of `rect`. A click on a driver follows them, and the wheel scrolls. */
void tower_work(Ui *ui, Rect rect, Broadcast *broadcast, const Board *board);

/* A lap's time, or with `sector` a sector's in seconds; a dash while there is none. */
TimeText tower_time_text(int32_t time_ms, bool sector);
