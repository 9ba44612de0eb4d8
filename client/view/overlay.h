/* The television graphics over a race being watched: the tower, a caption for the followed driver,
 * the track map, and the highlights as they happen. They depend on race time alone, never on the
 * clock, so a screenshot or a video of a replay always comes out the same. */
#pragma once

#include "client/ui/ui.h"
#include "client/view/broadcast.h"
#include "client/view/hud.h"

/* In `hud.area`, with those of the driver's own elements that suit it. Call it between view_stage
 * and view_draw. */
void overlay_work(Ui *ui, Broadcast *broadcast, HudOptions hud);
