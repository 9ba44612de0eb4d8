#include "assets/generator/models/props.h"

#include "common/base/random.h"

const Finish lamp_glass = {"lamp", .emissive = 0xfff0d0};
const Finish lit_window = {"lit_window", .color = 0x44607e, .emissive = 0xe6b873};
const Finish corrugated = {"corrugated", "corrugated", .gloss = 0.3f};
const Finish curtain_wall = {"curtain_wall", "curtain_wall", .gloss = 0.7f};
static const Finish banners = {"banners", "banners"};

void draw_banner(Pen pen, Vec3 centre, float width, int row) {
    float top = (float)(row % 8) / 8;
    draw_sign(pen_finish(pen, &banners, 0xffffff), centre, width, width / 8,
              (Vec2){0, top + 0.004f}, (Vec2){1, top + 0.121f});
}

void draw_storeys(Pen pen, Vec2 size, float base_z, int storeys, float storey_m) {
    Random random = {(uint64_t)storeys};
    bool is_glass = pen.finish == &curtain_wall;
    /* Far away, the depth buffer needs the lights to stand further off the wall. */
    float relief = 0.03f * pen_count(pen, 2, 5, 12);
    for (int side = 0; side < 4; side++) {
        Pen wall = pen_turn(pen, 0, 0, 90 * side), light = pen_finish(wall, &lit_window, 0xffffff);
        float out = (side % 2 ? size.y : size.x) / 2, width = side % 2 ? size.x : size.y,
              height = storeys * storey_m;
        int bays = round_to_int(width / storey_m);
        draw_sign(wall, (Vec3){out, 0, base_z + height / 2}, width, height, (Vec2){0},
                  (Vec2){bays, storeys});
        /* Behind glass, an office's several bays light up together. */
        for (int i = 0, run; i < bays * storeys; i += run) {
            div_t place = div(i, bays);
            run = is_glass ? mini(2 + random_below(&random, 4), bays - place.rem) : 1;
            Vec3 centre = {out + relief, width * ((place.rem + 0.5f * run) / bays - 0.5f),
                           base_z + (place.quot + (is_glass ? 0.63f : 0.54f)) * storey_m};
            if (random_below(&random, 4) == 0)
                draw_sign(light, centre, (is_glass ? run - 0.06f : 0.46f) * width / bays,
                          (is_glass ? 0.6f : 0.52f) * storey_m, (Vec2){0}, (Vec2){0});
        }
    }
}

void draw_truss(Pen pen, Vec3 from, Vec3 to, float width, int bays) {
    Vec3 along = vec3_normalize(vec3_sub(to, from));
    Vec3 across = vec3_normalize(
        vec3_cross(fabsf(along.z) > 0.9f ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1}, along));
    pen.at = transform_mul(&pen.at, &(Transform){{across, vec3_cross(along, across), along}, from});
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
