#include "assets/generator/models/props.h"

#include "common/base/random.h"

const Finish lamp_glass = {"lamp", .emissive = 0xfff0d0};
static const Finish lit_window = {"lit_window", "lit_window", .color = 0x44607e,
                                  .emissive = 0xffe0aa};
const Finish corrugated = {"corrugated", "corrugated", .gloss = 0.3f};
const Finish curtain_wall = {"curtain_wall", "curtain_wall", .gloss = 0.4f};
static const Finish banners = {"banners", "banners"};

void draw_banner(Pen pen, Vec3 centre, float width, int row) {
    float top = (float)(row % 8) / 8;
    draw_sign(pen_finish(pen, &banners, 0xffffff), centre, width, width / 8,
              (Vec2){0, top + 0.004f}, (Vec2){1, top + 0.121f});
}

/* Behind glass, an office's several bays light up together. */
static void light_windows(Pen wall, Vec2 size, int bays, int storeys, Random *random) {
    static const uint32_t glows[] = {0xffffff, 0xffdcb4, 0xcfe4ff, 0xd8c8b0};
    bool is_glass = wall.finish == &curtain_wall;
    float bay_m = size.x / bays, storey_m = size.y / storeys;
    /* Far away, the depth buffer needs the lights to stand further off the wall. */
    float relief = 0.03f * pen_count(wall, 2, 4, 8);
    for (int i = 0, run; i < bays * storeys; i += run) {
        div_t place = div(i, bays);
        run = is_glass ? mini(2 + random_below(random, 4), bays - place.rem) : 1;
        if (random_below(random, 4))
            continue;
        Vec3 centre = {relief, (place.rem + 0.5f * run) * bay_m - size.x / 2,
                       (place.quot + (is_glass ? 0.63f : 0.54f)) * storey_m};
        draw_sign(pen_finish(wall, &lit_window, glows[random_below(random, COUNT_OF(glows))]),
                  centre, (is_glass ? run - 0.06f : 0.46f) * bay_m,
                  (is_glass ? 0.6f : 0.52f) * storey_m, (Vec2){0, is_glass ? 0.4f : 0},
                  (Vec2){run, 1});
    }
}

void draw_storeys(Pen pen, Vec2 size, float base_z, int storeys, float storey_m) {
    Random random = {(uint64_t)storeys};
    for (int side = 0; side < 4; side++) {
        Vec2 face = {side % 2 ? size.x : size.y, storeys * storey_m};
        Pen wall =
            pen_move(pen_turn(pen, 0, 0, 90 * side), (side % 2 ? size.y : size.x) / 2, 0, base_z);
        int bays = round_to_int(face.x / storey_m);
        draw_sign(wall, (Vec3){0, 0, face.y / 2}, face.x, face.y, (Vec2){0}, (Vec2){bays, storeys});
        if (!pen.unlit)
            light_windows(wall, face, bays, storeys, &random);
    }
}

void draw_truss(Pen pen, Vec3 from, Vec3 to, float width, int bays) {
    pen = pen_aim(pen, from, to);
    float half = width / 2, length = vec3_distance(from, to),
          chord = width * 0.02f * pen_count(pen, 4, 5, 8);
    for (int side = 0; side < 4; side++) {
        Pen face = pen_turn(pen, 0, 0, 90 * side);
        draw_rod(face, (Vec3){half, half, 0}, (Vec3){half, half, length}, chord, chord,
                 pen_count(pen, 4, 3, 3));
        for (int bay = 0; pen.detail < 2 && bay < bays; bay++) {
            float y = bay % 2 ? half : -half;
            draw_rod(face, (Vec3){half, y, length * bay / bays},
                     (Vec3){half, -y, length * (bay + 1) / bays}, 0.7f * chord, 0.7f * chord, 3);
        }
    }
}
