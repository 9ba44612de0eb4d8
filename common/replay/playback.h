/* Frames on demand from a recording's file: the few blocks last decoded, and the frames last taken
 * from them. */
#pragma once

#include "common/frame/moment.h"
#include "common/replay/index.h"

typedef struct Playback Playback;

/* All three must outlive it. The file and the index may grow, and the index may lose its first
 * keys. */
Playback *playback_create(ChunkFile *file, const Header *header, const Index *index);
/* NULL is allowed. */
void playback_free(Playback *playback);

/* The nearest frame from `tick` on, going by `step` (1 or -1), or NULL. Valid until the next call.
 */
const Frame *playback_nearest(Playback *playback, int32_t tick, int step);

/* As recording_window. */
FrameWindow playback_window(Playback *playback, double tick);
