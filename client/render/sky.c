#include "client/render/sky.h"

#include "client/render/sprites.h"
#include "common/base/random.h"

#define SUN_RADIUS 0.02f /* radians; four times the real one, as the eye remembers it */

/* Takes a direction, as a point, to the far plane. */
static mat4s at_infinity(const Lens *lens) {
    mat4s matrix = lens->matrix;
    matrix.col[3] = (vec4s){{0}};
    for (int column = 0; column < 3; column++)
        matrix.raw[column][2] = 0.999999f * matrix.raw[column][3];
    return matrix;
}

static void add_light(const Pass *pass, Vec3 way, float radius, SpriteCell cell, Vec3 color) {
    sprite_add_quad(&pass->device->flat, way, vec3_scale(pass->lens.right, radius),
                    vec3_scale(pass->lens.up, radius), cell, rgba_from(color, 0));
}

static void draw_lights(const Pass *pass, DepthUse depth) {
    mat4s matrix = at_infinity(&pass->lens);
    device_set_state(MIX_PREMULTIPLIED, depth);
    device_draw_flat(pass->device, GL_TRIANGLES, pass->device->sprite_atlas, &matrix);
}

/* How much of the sun and stars gets through the clouds. */
static float clearness(const Stage *stage) {
    return stage->panorama ? 0 : smoothstepf(0.9f, 0.6f, stage->sky.cloud_cover);
}

static void add_stars(const Pass *pass) {
    enum { STARS = 700 };
    Random random = {5};
    float pixel = 2 * pass->lens.tan_half_fov / pass->height_px;
    for (int i = 0; i < STARS; i++) {
        float height = random_between(&random, 0.08f, 1), turn = random_between(&random, -PI, PI);
        float size = random_between(&random, 0, 1);
        Vec3 way =
            vec3_from_xy(vec2_scale(vec2_from_angle(turn), sqrtf(1 - height * height)), height);
        float brightness = (0.2f + 0.7f * size * size * size) * smoothstepf(0, 0.4f, height);
        if (vec3_dot(way, pass->lens.forward) > 0.4f)
            add_light(pass, way, pixel * (1 + 0.7f * size), SPRITE_DISC,
                      vec3_scale((Vec3){0.9f, 0.93f, 1}, brightness * clearness(pass->stage)));
    }
}

void sky_draw(const Pass *pass) {
    const Stage *stage = pass->stage;
    Device *device = pass->device;
    unsigned features = (stage->panorama ? FEATURE_PANORAMA : 0) |
                        (pass->graphics.tone_mapping == SWITCH_ON ? FEATURE_TONE_MAPPING : 0);
    if (!shaders_use(device->shaders, PROGRAM_SKY, features))
        return;
    texture_bind(UNIT_IMAGE, stage->panorama ? stage->panorama : device->clouds);
    device_set_state(MIX_NONE, DEPTH_TEST);
    /* Even hidden pixels cost a software renderer, so the cleared colour serves for most of what is
     * below the horizon. */
    StoredMesh dome = device->sky_sphere;
    if (!stage->panorama)
        dome.index_count = 6 * SKY_SEGMENTS * (SKY_SEGMENTS / 4 + 1);
    device_draw_mesh(device, &dome, 0, 1);
    if (clearness(stage) == 0)
        return;
    Vec3 color = vec3_scale(stage->sky.sun_color, clearness(stage));
    bool is_night = stage->time_of_day == SKY_NIGHT;
    add_light(pass, stage->sun_direction, SUN_RADIUS, SPRITE_DISC, color);
    add_light(pass, stage->sun_direction, 9 * SUN_RADIUS, SPRITE_GLOW,
              vec3_scale(color, is_night ? 0.3f : 0.9f));
    if (is_night)
        add_stars(pass);
    draw_lights(pass, DEPTH_TEST);
}

static void read_count(Flare *flare, bool wait) {
    GLuint samples;
    if (sample_count_take(&flare->count, wait, &samples))
        flare->visible = minf(samples / flare->expected_samples, 1);
}

/* Draws the sun in no colour, behind everything, and has OpenGL count the samples that pass. */
static void start_count(Flare *flare, const Pass *pass, int samples) {
    const Lens *lens = &pass->lens;
    Vec3 sun = pass->stage->sun_direction;
    float side_px =
        SUN_RADIUS * pass->height_px / (lens->tan_half_fov * vec3_dot(sun, lens->forward));
    flare->expected_samples = side_px * side_px * samples;
    sample_count_begin(&flare->count);
    add_light(pass, sun, SUN_RADIUS, SPRITE_DISC, (Vec3){0});
    draw_lights(pass, DEPTH_TEST);
    sample_count_end(&flare->count);
}

void flare_draw(Flare *flare, const Pass *pass, int samples, bool wait) {
    /* Along the line from the sun, at 1, through the middle of the picture. */
    static const struct {
        float along, size;
        SpriteCell cell;
        Vec3 color;
    } ghosts[] = {{1, 0.75f, SPRITE_STAR, {0.9f, 0.85f, 0.75f}},
                  {0.55f, 0.06f, SPRITE_DISC, {0.14f, 0.1f, 0.03f}},
                  {0.3f, 0.11f, SPRITE_RING, {0.05f, 0.12f, 0.08f}},
                  {-0.2f, 0.04f, SPRITE_DISC, {0.06f, 0.16f, 0.2f}},
                  {-0.45f, 0.16f, SPRITE_RING, {0.13f, 0.07f, 0.15f}},
                  {-0.9f, 0.27f, SPRITE_RING, {0.04f, 0.07f, 0.13f}}};
    const Stage *stage = pass->stage;
    Vec2 sun;
    if (stage->time_of_day == SKY_NIGHT || clearness(stage) == 0 ||
        !lens_project(&pass->lens, vec3_add_scaled(pass->lens.eye, stage->sun_direction, 1000),
                      &sun) ||
        maxf(fabsf(sun.x), fabsf(sun.y)) > 1.05f) {
        flare->visible = 0;
        return;
    }
    read_count(flare, wait);
    if (!flare->count.is_pending)
        start_count(flare, pass, samples);
    if (wait)
        read_count(flare, true);
    Vec3 light = vec3_scale(stage->sky.sun_color, flare->visible * clearness(stage));
    for (int i = 0; flare->visible > 0 && i < COUNT_OF(ghosts); i++) {
        Vec3 way = lens_ray(&pass->lens, vec2_scale(sun, ghosts[i].along));
        add_light(pass, way,
                  ghosts[i].size * pass->lens.tan_half_fov * vec3_dot(way, pass->lens.forward),
                  ghosts[i].cell, vec3_mul(ghosts[i].color, light));
    }
    draw_lights(pass, DEPTH_NONE);
}

void flare_free(Flare *flare) {
    sample_count_free(&flare->count);
}
