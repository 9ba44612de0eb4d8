/* What cars leave behind them: skid marks, smoke, dust, spray, sparks and nitro flames. All of it
 * is worked out from a recording's frames, so it depends on the time shown and not on how playback
 * got there. */
#pragma once

#include "client/render/particles.h"
#include "common/replay/reader.h"

typedef struct Traces Traces;

Traces *traces_create(const RaceSetup *setup);
/* NULL is allowed. */
void traces_free(Traces *traces);

/* Draws those near `focus` as they are at the moment. The moment may be a little ahead of the
 * recording, as a driver's is. */
void traces_draw(Traces *traces, Stage *stage, Recording *recording, const Moment *moment,
                 Vec3 focus, const Graphics *graphics);
