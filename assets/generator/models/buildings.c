/* Houses, blocks and landmarks. Their walls go on below the origin, to stand on a slope. */
#include "assets/generator/models/props.h"

static const Finish facade = {"facade", "facade"};
static const Finish shops = {"shops", "shops", .emissive = 0xd9d2c4};
static const Finish tiles = {"tiles", "tiles"};
static const Finish planks = {"planks", "planks"};

/* A pitched roof with its ridge along y, over gables drawn with `wall`. */
static void draw_roof(Pen wall, Pen roof, Vec2 size, float eaves_z, float ridge_z, float overhang) {
    float x = size.x / 2, y = size.y / 2, drop = overhang * (ridge_z - eaves_z) / x;
    draw_prism(wall, POINTS(Vec2, {-x, eaves_z}, {x, eaves_z}, {0, ridge_z}), -y, y);
    for (int side = 0; side < 2; side++)
        draw_prism(pen_turn(roof, 0, 0, 180 * side),
                   POINTS(Vec2, {0, ridge_z + 0.05f}, {x + overhang, eaves_z - drop + 0.05f},
                          {x + overhang, eaves_z - drop + 0.3f}, {0, ridge_z + 0.3f}),
                   -y - overhang, y + overhang);
}

static void draw_plinth(Pen pen, Vec2 size, float top_z) {
    draw_box(pen, -size.x / 2 - 0.1f, -size.y / 2 - 0.1f, -3, size.x / 2 + 0.1f, size.y / 2 + 0.1f,
             top_z);
}

static void house(Pen pen, int variant) {
    (void)variant;
    Vec2 size = {8, 10};
    draw_plinth(pen_color(pen, 0x9a948a), size, 0.3f);
    draw_storeys(pen_finish(pen, &facade, 0xfff0d2), size, 0.3f, 2, 2.4f);
    draw_roof(pen_color(pen, 0xf0e2c5), pen_texture(pen, &tiles, 0xd8643c, 3), size, 5.1f, 7.4f,
              0.5f);
    draw_box(pen_color(pen, 0xa8553a), -1.6f, 2, 6, -0.8f, 3, 8.2f);
}

static void chalet(Pen pen, int variant) {
    (void)variant;
    Vec2 size = {10, 9};
    Pen turned = pen_turn(pen, 0, 0, 90), wood = pen_texture(turned, &planks, 0xa06a3c, 2.5f);
    draw_plinth(pen_color(turned, 0x8b8a88), size, 0.2f);
    draw_storeys(pen_finish(turned, &facade, 0xfaf6ec), size, 0.2f, 1, 2.7f);
    draw_storeys(pen_finish(turned, &facade, 0xb57c48), size, 2.9f, 1, 2.6f);
    draw_roof(wood, pen_texture(turned, &tiles, 0x6b6460, 3), size, 5.5f, 7.7f, 1.1f);
    draw_box(wood, -5, -5.5f, 2.7f, 5, -4.5f, 3.7f);
    draw_box(pen_color(turned, RED), -4.5f, -5.7f, 3.5f, 4.5f, -5.5f, 3.8f);
    draw_box(pen_color(turned, 0x8b8a88), 1.5f, 1, 6, 2.4f, 1.9f, 8.3f);
}

/* Each wall shows a different run of the texture's eight shops, and goes on below as a plinth. */
static void draw_shops(Pen pen, Vec2 size, float height_m, int first_shop) {
    const float shop_m = 5, shops_in_texture = 8;
    for (int side = 0; side < 4; side++) {
        Pen wall = pen_move(pen_turn(pen, 0, 0, 90 * side), (side % 2 ? size.y : size.x) / 2, 0, 0);
        float width = side % 2 ? size.x : size.y, first = first_shop + 3 * side;
        draw_sign(pen_finish(wall, &shops, 0xffffff), (Vec3){0, 0, (height_m + 0.4f) / 2}, width,
                  height_m - 0.4f, (Vec2){first / shops_in_texture, 0},
                  (Vec2){(first + roundf(width / shop_m)) / shops_in_texture, 1});
        draw_sign(pen_color(wall, 0x8b8a88), (Vec3){0, 0, -1.3f}, width, 3.4f, (Vec2){0},
                  (Vec2){0});
    }
}

static void lit_block(Pen pen, int variant) {
    static const struct {
        Vec2 size;
        int storeys;
        const Finish *finish;
        uint32_t wall, trim;
    } blocks[] = {
        {{20, 20}, 4, &facade, 0xf2c48d, 0xb8432f},
        {{16, 24}, 8, &facade, 0xe9e4da, 0x1d6f8e},
        {{22, 22}, 15, &curtain_wall, 0xffffff, CHARCOAL},
    };
    const float shops_m = 4, storey_m = 3.2f;
    Vec2 size = blocks[variant].size;
    float x = size.x / 2, y = size.y / 2, top = shops_m + blocks[variant].storeys * storey_m;
    draw_shops(pen, size, shops_m, 2 * variant);
    draw_box(pen_color(pen, blocks[variant].trim), -x - 0.5f, -y - 0.5f, shops_m - 0.05f, x + 0.5f,
             y + 0.5f, shops_m + 0.3f);
    draw_storeys(pen_finish(pen, blocks[variant].finish, blocks[variant].wall), size, shops_m,
                 blocks[variant].storeys, storey_m);
    draw_box(pen_color(pen, 0xdad6cc), -x - 0.4f, -y - 0.4f, top, x + 0.4f, y + 0.4f, top + 0.7f);
    draw_box(pen_color(pen, STEEL), -0.5f * x, -0.2f * y, top + 0.7f, 0.1f * x, 0.6f * y, top + 3);
    if (variant == 1)
        draw_banner(pen, (Vec3){x, 0, top + 2.1f}, 22, 3);
}

/* Lit windows are most of a block's triangles, so it has a model without them for the day. */
static void block(Pen pen, int variant) {
    pen.unlit = true;
    lit_block(pen, variant);
}

static void warehouse(Pen pen, int variant) {
    (void)variant;
    Vec2 size = {20, 40};
    Pen wall = pen_texture(pen, &corrugated, 0x7fa3b8, 5);
    draw_plinth(pen_color(pen, CONCRETE), size, 1.2f);
    draw_box(wall, -10, -20, 1.2f, 10, 20, 7.5f);
    draw_roof(wall, pen_texture(pen, &corrugated, 0xb8bcc2, 6), size, 7.5f, 9.7f, 0.4f);
    for (int i = -1; i <= 1; i++) {
        draw_box(pen_texture(pen, &corrugated, ORANGE, 3), 10, 12 * i - 3, 0, 10.25f, 12 * i + 3,
                 5);
        draw_box(pen_finish(pen, &lamp_glass, WHITE), 10, 12 * i - 0.5f, 5.5f, 10.5f, 12 * i + 0.5f,
                 5.75f);
    }
}

static void turbine(Pen pen, int variant) {
    (void)variant;
    Pen white = pen_color(pen, 0xf6f7f8);
    int sides = pen_count(pen, 10, 6, 4);
    draw_rod(white, (Vec3){0, 0, -3}, (Vec3){0, 0, 42}, 1.5f, 0.8f, sides);
    draw_ball(white, (Vec3){-0.3f, 0, 42.5f}, (Vec3){3.4f, 1.3f, 1.3f}, sides + 2);
    Pen rotor = pen_node(white, "rotor", (Vec3){2.6f, 0, 42.5f}, QUAT_IDENTITY);
    rotor.shade_m = 0;
    pen.figure->nodes.items[rotor.node].turn_s = 6;
    for (int i = 0; i < 3; i++)
        draw_lathe(pen_scale(pen_turn(rotor, 120 * i, 0, 0), 0.3f, 1, 1),
                   POINTS(Vec2, {0.5f, 0}, {1.2f, 4}, {0.2f, 19}, {0, 19.2f}), 4);
}

const Prop building_props[] = {
    {"house", house},
    {"chalet", chalet},
    {"building_a", block, 0},
    {"building_b", block, 1},
    {"building_c", block, 2},
    {"building_a_lit", lit_block, 0},
    {"building_b_lit", lit_block, 1},
    {"building_c_lit", lit_block, 2},
    {"warehouse", warehouse},
    {"turbine", turbine},
    {0},
};
