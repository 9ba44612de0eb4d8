/* Trees, bushes and rocks. Crowns are solid, which is cheap to draw; only close up do cut-out
 * leaves roughen their outline. */
#include "assets/generator/models/props.h"
#include "common/base/random.h"

static const Finish foliage = {"foliage", "foliage"};
static const Finish leaves = {"leaves", "leaves", .cutout = true};
static const Finish needles = {"needles", "needles"};
static const Finish frond = {"frond", "frond", .cutout = true};
static const Finish stone = {"stone", "rock"};

enum { BARK = 0x5e4632, FRONDS = 10 };

typedef struct {
    uint32_t leaf, bark;
    Vec3 centre, radii; /* of the crown */
    float trunk_m;
    int clumps;
} Broadleaf;

typedef struct {
    const Broadleaf *tree;
    Vec3 centre, radii;
    int seed;
} Clump;

static float lump(int seed, Vec3 way) {
    return noise_at((uint64_t)seed, 1.7f * way.x + way.z, 1.7f * way.y - 1.3f * way.z, 0, 2);
}

/* Lit as part of the whole crown, and darker underneath and inside it. */
static Vertex crown_vertex(const Broadleaf *tree, Vec3 point, Vec3 own_normal, Vec2 uv) {
    Vec3 offset = vec3_sub(point, tree->centre);
    offset = (Vec3){offset.x / tree->radii.x, offset.y / tree->radii.y, offset.z / tree->radii.z};
    float light =
        clampf(0.5f + 0.3f * vec3_length(offset) + 0.2f * offset.z + 0.08f * own_normal.z, 0.4f, 1);
    Vec3 normal = vec3_add_scaled(vec3_add(offset, (Vec3){0, 0, 0.3f}), own_normal, 0.7f);
    return (Vertex){
        point, vec3_normalize(normal), uv, {light, 0.06f + 0.94f * light, 0.2f + 0.7f * light}};
}

static Vertex clump_point(float u, float v, const void *context) {
    const Clump *clump = context;
    Vec3 way = sphere_direction(u, v);
    Vec3 point = vec3_add_scaled(clump->centre, vec3_mul(way, clump->radii),
                                 1 + 0.25f * lump(clump->seed, way));
    return crown_vertex(clump->tree, point, way,
                        (Vec2){u * maxf(1, roundf(clump->radii.x)), -v * clump->radii.z / 2});
}

static void draw_leaf_cards(Pen pen, const Clump *clump, Random *random) {
    for (int card = 0; card < 7; card++) {
        float round = (card + random_between(random, 0, 1)) / 7;
        Vec3 way = sphere_direction(round, random_between(random, 0.25f, 0.9f));
        Vec3 centre = vec3_add_scaled(clump->centre, vec3_mul(way, clump->radii), 0.85f);
        Vec3 across =
            vec3_normalize(vec3_cross(way, sphere_direction(random_between(random, 0, 1), 0.6f)));
        Vec3 out = vec3_normalize(vec3_add_scaled(way, vec3_cross(way, across), 0.8f));
        Vertex quad[4];
        for (int k = 0; k < 4; k++) {
            Vec2 uv = {k == 1 || k == 2, k >= 2};
            Vec3 corner = vec3_add_scaled(vec3_scale(across, 2 * uv.x - 1), out, 2 * uv.y - 1);
            quad[k] = crown_vertex(
                clump->tree, vec3_add_scaled(centre, corner, 0.62f * clump->radii.x), way, uv);
        }
        draw_polygon(pen, quad, 4);
    }
}

static void broadleaf(Pen pen, int kind) {
    static const Broadleaf trees[] = {
        {0x6aa53a, BARK, {0, 0, 6.4f}, {4.6f, 4.6f, 3.7f}, 0.42f, 8},
        {0x9cc645, 0xdcd8cc, {0, 0, 6.8f}, {2.8f, 2.8f, 3.7f}, 0.2f, 7},
        {0x5f9c3e, BARK, {0, 0, 7.2f}, {1.8f, 1.8f, 5.6f}, 0.26f, 6},
        {0x5c9a38, BARK, {0, 0, 0.55f}, {1.3f, 1.3f, 0.95f}, 0, 3},
    };
    const Broadleaf *tree = &trees[kind];
    Pen crown = pen_finish(pen, &foliage, tree->leaf), wood = pen_color(pen, tree->bark);
    if (tree->trunk_m > 0)
        draw_rod(wood, (Vec3){0, 0, -0.6f}, tree->centre, tree->trunk_m,
                 pen.detail == 2 ? 0 : tree->trunk_m / 2, pen_count(pen, 7, 4, 3));
    if (pen.detail == 2) {
        draw_sheet(
            crown, clump_point,
            &(Clump){tree, tree->centre, vec3_mul(tree->radii, (Vec3){1.04f, 1.04f, 1}), kind}, 4,
            3);
        return;
    }
    Random random = {(uint64_t)kind};
    for (int i = 0; i < tree->clumps; i++) {
        /* A spiral of golden angles spreads the clumps evenly, from the top down. */
        Vec3 way = sphere_direction(0.382f * i, 1 - 0.72f * sqrtf((float)i / (tree->clumps - 1)));
        Clump clump = {tree, vec3_add_scaled(tree->centre, vec3_mul(way, tree->radii), 0.48f),
                       vec3_scale(tree->radii, pen.detail ? 0.6f : 0.54f), 16 * kind + i};
        draw_sheet(crown, clump_point, &clump, pen_count(pen, 7, 4, 0), pen_count(pen, 4, 3, 0));
        if (pen.detail == 0)
            draw_leaf_cards(pen_finish(pen, &leaves, tree->leaf), &clump, &random);
    }
}

/* A skirt of branches whose hem goes in and out, with its shaded underside. */
static void draw_tier(Pen pen, float hem_z, float radius, float top_z, int points, Random *random) {
    enum { MAX_POINTS = 16 };
    Vertex hem[MAX_POINTS + 1];
    float start = random_between(random, 0, 1), repeats = ceilf(radius * 2);
    for (int i = 0; i < points; i++) {
        bool notch = points > 6 && i % 2;
        Vec2 way = vec2_from_angle(start + 2 * PI * i / points);
        float reach = radius * (notch ? 0.7f : 1.05f) * random_between(random, 0.9f, 1.1f);
        hem[i] = (Vertex){vec3_from_xy(vec2_scale(way, reach), hem_z + (notch ? 0.2f * radius : 0)),
                          vec3_from_xy(way, 0.75f),
                          {repeats * i / points, (top_z - hem_z) / 2.5f},
                          grey(notch        ? 0.8f
                               : points > 6 ? 1
                                            : 0.92f)};
    }
    hem[points] = hem[0];
    hem[points].uv.x = repeats;
    for (int i = 0; i < points; i++) {
        Vertex a = hem[i], b = hem[i + 1];
        Vertex apex = {
            {0, 0, top_z}, vec3_add(a.normal, b.normal), {(a.uv.x + b.uv.x) / 2, 0}, grey(0.62f)};
        draw_polygon(pen, (Vertex[]){a, b, apex}, 3);
        apex.position.z = hem_z + 0.3f * radius;
        a.color = b.color = apex.color = grey(0.45f);
        if (pen.detail == 0)
            draw_polygon(pen, (Vertex[]){b, a, apex}, 3);
    }
}

static void conifer(Pen pen, int is_spruce) {
    float height = is_spruce ? 12 : 10.5f, lowest = is_spruce ? 1 : 2.4f,
          radius = is_spruce ? 2.7f : 3;
    /* From afar a spruce has no trunk, and its branches reach the ground. */
    if (pen.detail == 2 && is_spruce)
        lowest = 0.1f;
    else
        draw_rod(pen_color(pen, BARK), (Vec3){0, 0, -0.6f}, (Vec3){0, 0, height * 0.7f}, 0.3f, 0,
                 pen_count(pen, 6, 4, 3));
    Pen branches = pen_finish(pen, &needles, is_spruce ? 0x4a8a55 : 0x5f9a48);
    int tiers = pen_count(pen, 6, 6, 3);
    for (int i = 0; i < tiers; i++) {
        float from = (float)i / (tiers + 0.7f), to = minf(1, (i + 2.1f) / (tiers + 0.7f));
        draw_tier(branches, lerpf(lowest, height, from),
                  radius * powf(1 - from, is_spruce ? 1 : 0.75f),
                  lerpf(lowest, height, i == tiers - 1 ? 1 : to),
                  pen_count(pen, i < 3 ? 16 : 12, 8, i == 0 ? 4 : 3),
                  &(Random){(uint64_t)(2 * i + is_spruce)});
    }
}

static Vertex frond_point(float u, float v, const void *rise) {
    float across = 2 * v - 1, up = *(const float *)rise * u - 2.8f * u * u - 0.35f * fabsf(across);
    return (Vertex){
        {3.7f * u, 0.8f * across, up}, {u, 0.4f * across, 1}, {v, u}, grey(0.7f + 0.3f * u)};
}

static void palm(Pen pen, int variant) {
    (void)variant;
    Vec3 top = {0, 0, -0.5f};
    for (int i = 1, joints = pen_count(pen, 8, 4, 2); i <= joints; i++) {
        float t = (float)i / joints;
        Vec3 next = {0.9f * t * t, 0, 8.5f * t};
        draw_rod(pen_color(pen, i % 2 ? 0x8a7052 : 0x7a6046), top, next, 0.3f - 0.12f * t,
                 0.3f - 0.1f * t, pen_count(pen, 7, 5, 3));
        top = next;
    }
    Pen crown = pen_move(pen_finish(pen, &frond, 0x54903a), top.x, top.y, top.z);
    /* Every level has the same fronds, since the eye would catch one that moved. */
    for (int i = 0; i < FRONDS; i++) {
        float rise = 4.2f - 3.5f * i / FRONDS;
        draw_sheet(pen_turn(crown, 0, 0, 137.5f * i), frond_point, &rise, pen_count(pen, 6, 3, 2),
                   pen_count(pen, 2, 2, 1));
    }
}

static Vertex rock_point(float u, float v, const void *context) {
    (void)context;
    Vec3 way = sphere_direction(u, v);
    Vec3 point = vec3_scale(vec3_mul(way, (Vec3){1.15f, 0.95f, 0.9f}), 1 + 0.35f * lump(3, way));
    point.z = minf(point.z, 0.62f + 0.2f * point.x) + 0.45f;
    return (Vertex){point, {0}, {u, 0.6f * v}, grey(0.85f + 0.15f * v)};
}

static void rock(Pen pen, int variant) {
    (void)variant;
    draw_sheet(pen_finish(pen, &stone, 0xffffff), rock_point, NULL, pen_count(pen, 10, 7, 5),
               pen_count(pen, 6, 4, 3));
}

const Prop plant_props[] = {
    {"oak", broadleaf, 0},  {"birch", broadleaf, 1}, {"poplar", broadleaf, 2},
    {"bush", broadleaf, 3}, {"pine", conifer, 0},    {"spruce", conifer, 1},
    {"palm", palm},         {"rock", rock},          {0},
};
