/* The timing board: the order at a race time, with each driver's gaps, laps and sector colours as
 * they stood then. */
#pragma once

#include "client/ui/theme.h"
#include "client/view/timing.h"

typedef enum {
    MERIT_NONE,     /* no time yet */
    MERIT_VOID,     /* on a lap that does not count */
    MERIT_SLOWER,   /* than the driver's best */
    MERIT_PERSONAL, /* the driver's best */
    MERIT_OVERALL,  /* the best of all */
} Merit;

typedef struct {
    int32_t time_ms;
    Merit merit;
} RatedTime;

/* Purple, green and yellow, as on television. */
Colour merit_colour(Merit merit);

typedef struct {
    Standing standing;
    TimeText gap, interval; /* to the leader, and to the car ahead */
    RatedTime last, best;
    RatedTime sectors[LAP_SECTORS]; /* of this lap, or of one that has only just ended */
    int32_t lap_start_ms;
    LapFault fault; /* of this lap */
} BoardRow;

typedef struct {
    int32_t time_ms;
    int count;
    BoardRow rows[LIMIT_CARS]; /* in order of position */
} Board;

/* The timing must be up to date with the recording. */
void board_fill(Board *board, Recording *recording, const Timing *timing, int32_t time_ms);

/* The index of a car's row. */
int board_find(const Board *board, int car);
