#include "client/view/braking_line.h"

#define ARROW_SPACING_M 3.0f
enum { ARROWS = 55 };

static Rgba arrow_colour(const RacingLine *line, float distance_m, float speed_mps) {
    LinePoint here = racing_line_at(line, distance_m), next = racing_line_at(line, distance_m + 4);
    float braking = smoothstepf(0.1f, 0.5f, here.speed_mps - next.speed_mps);
    float too_fast = smoothstepf(-3, 1, speed_mps - here.limit_mps * 0.96f);
    Vec3 colour = vec3_lerp((Vec3){70, 225, 130}, (Vec3){255, 205, 30}, braking);
    colour = vec3_lerp(colour, (Vec3){255, 50, 40}, too_fast);
    return (Rgba){(uint8_t)colour.x, (uint8_t)colour.y, (uint8_t)colour.z,
                  (uint8_t)lerpf(110, 220, maxf(braking, too_fast))};
}

void braking_line_draw(Stage *stage, const RacingLine *line, const CarView *car) {
    const Track *track = line->track;
    float first_m = ceilf(car->progress_m / ARROW_SPACING_M) * ARROW_SPACING_M;
    for (int i = 0; i < ARROWS; i++) {
        float at_m = track_wrap(track, first_m + (float)i * ARROW_SPACING_M);
        LinePoint point = racing_line_at(line, at_m);
        Rgba colour = arrow_colour(line, at_m, vec3_length(car->velocity));
        colour.a = (uint8_t)((float)colour.a * smoothstepf(ARROWS, ARROWS * 0.7f, (float)i));
        RibbonEdge ribs[3];
        for (int k = 0; k < 3; k++) {
            float tail_m = k == 1 ? 0.7f : 0, offset_m = point.offset_m + 0.45f * (float)(k - 1);
            float head_m = tail_m + 1.1f;
            ribs[k] = (RibbonEdge){
                track_point(track, at_m + tail_m, offset_m + point.angle * tail_m),
                track_point(track, at_m + head_m, offset_m + point.angle * head_m), colour};
        }
        stage_draw_ribbon(stage, RIBBON_GUIDE, ribs[0], ribs[1]);
        stage_draw_ribbon(stage, RIBBON_GUIDE, ribs[1], ribs[2]);
    }
}
