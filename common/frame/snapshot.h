/* The snapshot codec: a whole frame, without loss, as its difference from a guess made from frames
 * that both ends hold. */
#pragma once

#include "common/base/bytes.h"
#include "common/frame/frame.h"

enum { SNAPSHOT_HISTORY = 64, SNAPSHOT_MAX_SPACING = 7 };

/* The frames of the last SNAPSHOT_HISTORY ticks, with holes. All zero is empty. */
typedef struct {
    Frame frames[SNAPSHOT_HISTORY];
} FrameHistory;

/* Keeps a copy, and returns it. */
const Frame *frame_history_add(FrameHistory *history, const Frame *frame);
/* NULL if it holds no frame of that tick. */
const Frame *frame_history_find(const FrameHistory *history, int32_t tick);

/* Which frames a guess is made from. */
typedef struct {
    int count;   /* 0 to PREDICTOR_POINTS; with none, the snapshot stands alone */
    int age;     /* ticks back to the newest of them, from 1; 0 with none */
    int spacing; /* ticks between them; 0 with fewer than two */
} Baseline;

/* The best baseline for the frame of `tick`, for a client that holds the frame `newest` - i for
 * each bit i of `held`. It names only frames that `history` holds too. */
Baseline snapshot_choose_baseline(const FrameHistory *history, int32_t tick, int32_t newest,
                                  uint32_t held);

/* Appends `frame`. `history` holds the baseline, and all came from frame_capture on one race. */
void snapshot_encode(const FrameHistory *history, Baseline baseline, const Frame *frame,
                     Buffer *out);

/* Fills in the cars of `frame`, whose tick and car count are set, from untrusted bytes. Whatever
 * those are, every value is in range. False if the baseline is not in `history`. */
bool snapshot_decode(const FrameHistory *history, Baseline baseline, Bytes coded, Frame *frame);

/* Appends a car's exact state, as its difference from `base`; that may be NULL. */
void snapshot_encode_car(const RaceCar *base, const RaceCar *car, Buffer *out);

/* The reverse. Any bytes give a state, so check it before use. */
void snapshot_decode_car(const RaceCar *base, Bytes coded, RaceCar *car);
