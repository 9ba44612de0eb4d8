#include "client/view/world_land.h"

#include "common/base/random.h"

enum { COAST_PROBES = 16 };

typedef struct {
    Vec3 lush, dry, woods, rock, shore;
    float peaks_m;     /* the mountains' height */
    float snow_line_m; /* above the start line */
} Palette;

static const Palette palettes[THEME_COUNT] = {
    [THEME_FOREST] = {{0.36f, 0.60f, 0.20f},
                      {0.58f, 0.70f, 0.26f},
                      {0.16f, 0.36f, 0.19f},
                      {0.56f, 0.54f, 0.49f},
                      {0.90f, 0.82f, 0.60f},
                      430,
                      900},
    [THEME_ALPINE] = {{0.36f, 0.58f, 0.24f},
                      {0.60f, 0.68f, 0.30f},
                      {0.15f, 0.32f, 0.22f},
                      {0.55f, 0.54f, 0.55f},
                      {0.66f, 0.65f, 0.62f},
                      1050,
                      400},
    [THEME_CITY] = {{0.40f, 0.56f, 0.25f},
                    {0.68f, 0.66f, 0.36f},
                    {0.22f, 0.38f, 0.21f},
                    {0.70f, 0.64f, 0.54f},
                    {0.62f, 0.60f, 0.56f},
                    480,
                    900},
};

static float land_noise(const Track *track, int layer, Vec2 place, float size_m, int octaves) {
    return noise_at(track->seed + 200 + (uint64_t)layer, place.x / size_m, place.y / size_m, 0,
                    octaves);
}

float land_outside_m(const Track *track, Vec2 place) {
    const Terrain *terrain = &track->terrain;
    Vec2 half = vec2_scale((Vec2){(float)terrain->columns - 1, (float)terrain->rows - 1},
                           terrain->spacing_m / 2);
    Vec2 apart = vec2_sub(place, vec2_add(terrain->origin, half));
    return vec2_length((Vec2){maxf(0, fabsf(apart.x) - half.x), maxf(0, fabsf(apart.y) - half.y)});
}

/* From 0 to 1, with sharp crests where the noise passes through zero. */
static float ridges(const Track *track, Vec2 place) {
    Vec2 turned = {0.8f * place.x + 0.6f * place.y, 0.8f * place.y - 0.6f * place.x};
    float great = 1 - fabsf(land_noise(track, 0, turned, 1150, 1));
    float lesser = 1 - fabsf(land_noise(track, 1, place, 470, 1));
    float least = 1 - fabsf(land_noise(track, 2, turned, 210, 1));
    return great * great * (0.5f + 0.36f * lesser + 0.14f * least) *
           (0.8f + 0.3f * land_noise(track, 3, place, 1500, 1));
}

float land_height(const Track *track, Vec2 place) {
    float height_m = terrain_height(&track->terrain, place),
          outside_m = land_outside_m(track, place);
    if (outside_m <= 0)
        return height_m;
    /* Water that reaches the map's edge is the sea, and goes on to the horizon. */
    float inland = 1;
    for (int i = 0; track->has_water && i < COAST_PROBES; i++) {
        float share = (float)i / COAST_PROBES; /* a spiral outwards from the place itself */
        Vec2 probe =
            vec2_add_scaled(place, vec2_from_angle(2.4f * (float)i), share * 0.5f * outside_m);
        if (terrain_height(&track->terrain, probe) < track->water_level_m)
            inland -= i ? 2.6f / COAST_PROBES : 1;
    }
    float rise = smoothstepf(-150, 0.68f * HORIZON_M, outside_m) * smoothstepf(0, 200, outside_m);
    return height_m +
           maxf(inland, 0) * rise * palettes[track->theme].peaks_m * ridges(track, place);
}

Vec3 land_normal(const Track *track, Vec2 place, float span_m) {
    float west = land_height(track, (Vec2){place.x - span_m, place.y});
    float east = land_height(track, (Vec2){place.x + span_m, place.y});
    float south = land_height(track, (Vec2){place.x, place.y - span_m});
    float north = land_height(track, (Vec2){place.x, place.y + span_m});
    return vec3_normalize((Vec3){west - east, south - north, 2 * span_m});
}

Vec3 land_color(const Track *track, Vec3 position, Vec3 normal, float road_m) {
    const Palette *palette = &palettes[track->theme];
    Vec2 place = vec3_xy(position);
    float patch = land_noise(track, 4, place, 60, 2), region = land_noise(track, 5, place, 230, 2);
    Vec3 color =
        vec3_lerp(palette->lush, palette->dry, smoothstepf(-0.6f, 0.9f, patch + 0.5f * region));
    float above_m = position.z - track->samples[0].position.z + 70 * region;
    float wooded = smoothstepf(10, 260, road_m) * smoothstepf(0.55f, 0.05f, region + 0.3f * patch);
    color = vec3_lerp(color, palette->woods, 0.92f * wooded);

    float bare =
        maxf(smoothstepf(0.86f, 0.72f, normal.z + 0.05f * patch),
             smoothstepf(0.5f * palette->snow_line_m, 0.8f * palette->snow_line_m, above_m));
    color = vec3_lerp(color, vec3_scale(palette->rock, 1 + 0.15f * patch), bare);
    float snow = smoothstepf(-30, 30, above_m - palette->snow_line_m + 420 * (normal.z - 0.75f));
    color = vec3_lerp(color, (Vec3){1, 1, 1}, snow);
    if (track->has_water && road_m > 0)
        color = vec3_lerp(color, palette->shore,
                          smoothstepf(1.1f, 0.4f, position.z - track->water_level_m));
    return color;
}
