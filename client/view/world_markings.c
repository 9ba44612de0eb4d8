/* What is painted on the road: the start line, the sectors' ends and the grid's boxes. */
#include "client/view/world_parts.h"

#define LIFT_M 0.014f /* the road's mesh may lie nearly this far above the true surface */
#define STROKE_M 0.16f
#define CHEQUER_M 4.0f /* across its image */

/* `area` is in distance along the lap (x) and offset (y). */
static void paint(Batch *batch, const Track *track, Finish finish, Rect area) {
    Vec3 corners[] = {track_point(track, area.x, area.y),
                      track_point(track, area.x + area.width, area.y),
                      track_point(track, area.x + area.width, area.y + area.height),
                      track_point(track, area.x, area.y + area.height)};
    for (int i = 0; i < COUNT_OF(corners); i++)
        corners[i].z += LIFT_M;
    batch_face(batch, finish, corners,
               (Rect){0, 0, area.width / CHEQUER_M, area.height / CHEQUER_M}, RGBA_WHITE);
}

static void paint_across(Batch *batch, const Track *track, Finish finish, const Gate *gate,
                         float length_m) {
    const RoadSide *sides = track->samples[gate->sample].sides;
    paint(batch, track, finish,
          (Rect){gate->distance_m, -sides[SIDE_RIGHT].edge_m, length_m,
                 sides[SIDE_LEFT].edge_m + sides[SIDE_RIGHT].edge_m});
}

static void paint_grid_box(Batch *batch, const Track *track, const GridSlot *slot) {
    const float half_width_m = 1.35f, arm_m = 1.4f;
    float front_m = slot->distance_m + 2.7f, right_m = slot->offset_m - half_width_m;
    paint(batch, track, FINISH_MARKING,
          (Rect){front_m, right_m, 2.5f * STROKE_M, 2 * half_width_m});
    paint(batch, track, FINISH_MARKING, (Rect){front_m - arm_m, right_m, arm_m, STROKE_M});
    paint(batch, track, FINISH_MARKING,
          (Rect){front_m - arm_m, right_m + 2 * half_width_m - STROKE_M, arm_m, STROKE_M});
}

void world_build_markings(Batch *batch, const Track *track) {
    paint_across(batch, track, FINISH_CHEQUER, &track->gates[0], CHEQUER_M / 2);
    for (int sector = 1; sector < TRACK_SECTORS; sector++)
        paint_across(batch, track, FINISH_MARKING, &track->gates[track->sector_gates[sector]],
                     0.3f);
    for (int i = 0; i < LIMIT_CARS; i++)
        paint_grid_box(batch, track, &track->grid[i]);
}
