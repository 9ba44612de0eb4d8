#include "client/render/graphics.h"

const char *const quality_names[] = {"auto", "low", "medium", "high", NULL};
static const char *const switches[] = {"auto", "off", "on", NULL};
static const char *const smoothings[] = {"auto", "off", "edges", "samples", NULL};
static const char *const shadow_modes[] = {"auto", "off", "volumes", "maps", NULL};

#define SWITCH(name, member, help)                                                                 \
    { name, PROPERTY_ENUM, offsetof(Graphics, member), "auto", help, .choices = switches }

static const Property graphics_properties[] = {
    {"Quality", PROPERTY_ENUM, offsetof(Graphics, quality), "auto",
     "Decides whatever is left to auto; itself, auto suits the machine", .choices = quality_names,
     .category = "Picture"},
    {"FovY", PROPERTY_FLOAT, offsetof(Graphics, fov_y_deg), "55", "The view from top to bottom",
     .unit = "degrees", .min = 20, .max = 120},
    {"Exposure", PROPERTY_FLOAT, offsetof(Graphics, exposure), "1", "Brightens the picture",
     .min = 0.25, .max = 4},
    {"Detail", PROPERTY_FLOAT, offsetof(Graphics, detail), "0",
     "Multiplies the distances at which things lose detail; 0 follows the quality", .max = 10},
    {"Lights", PROPERTY_INT, offsetof(Graphics, lights), "-1",
     "How many of the nearest lights shine at once; -1 follows the quality", .min = -1,
     .max = GRAPHICS_MAX_LIGHTS},
    {"Filter", PROPERTY_ENUM, offsetof(Graphics, filter), "auto", "How images are smoothed",
     .choices = texture_filter_names},
    {"GroundFilter", PROPERTY_ENUM, offsetof(Graphics, ground_filter), "auto",
     "How the images on the road and the land are smoothed", .choices = texture_filter_names},
    {"Shadows", PROPERTY_ENUM, offsetof(Graphics, shadows), "auto",
     "Shadows of what moves: cheap stencil volumes or soft depth maps", .choices = shadow_modes,
     .category = "Techniques"},
    SWITCH("LightMap", light_map, "Baked shadows of the scenery, and light of its lamps"),
    SWITCH("PixelLighting", pixel_lighting, "Lights surfaces at each pixel instead of each vertex"),
    SWITCH("Fog", fog, "Haze in the distance"),
    SWITCH("ToneMapping", tone_mapping, "Rolls bright light off instead of clipping it"),
    {"AntiAliasing", PROPERTY_ENUM, offsetof(Graphics, anti_aliasing), "auto",
     "Smooths edges by a filter over the picture, or by four samples to a pixel",
     .choices = smoothings},
    SWITCH("Bloom", bloom, "Glow round what is bright"),
    SWITCH("DetailMaps", detail_maps, "Materials' detail layers"),
    SWITCH("BumpMaps", bump_maps, "Materials' bump and gloss layers"),
    SWITCH("Reflections", reflections, "Mirror images in water and wet roads"),
    SWITCH("CubeMaps", cube_maps, "The surroundings in paint and through glass"),
    SWITCH("Waves", waves, "Water moves"),
    SWITCH("Sky", sky, "Clouds, sun and stars instead of a plain colour"),
    SWITCH("LensFlare", lens_flare, "Glare when the sun is in view"),
    SWITCH("MotionBlur", motion_blur, "Blends each frame with those before it"),
    SWITCH("Particles", particles, "Flame, smoke, dust, sparks, rain and spray"),
    SWITCH("SkidMarks", skid_marks, "Rubber left on the road"),
    SWITCH("Lod", lod, "Fewer triangles in the distance"),
    SWITCH("Culling", culling, "Skips what is out of view"),
    {"Shutter", PROPERTY_FLOAT, offsetof(Graphics, motion_blur_s), "0.008",
     "How long motion blur takes to fade to a third", .unit = "s", .min = 0.001, .max = 1},
    {"Wireframe", PROPERTY_BOOL, offsetof(Graphics, wireframe), "off", "Draws only edges",
     .category = "Display"},
    {"VSync", PROPERTY_BOOL, offsetof(Graphics, vsync), "on", "Waits for the screen"},
    {"Hud", PROPERTY_BOOL, offsetof(Graphics, hud), "on", "Instruments over the race"},
    {"CollisionShapes", PROPERTY_BOOL, offsetof(Graphics, collision_shapes), "off",
     "Outlines what cars can hit, and the checkpoints"},
    {"FrameRate", PROPERTY_BOOL, offsetof(Graphics, frame_rate), "off", "Shows the frame rate"},
};
const EntityType graphics_type = {"Graphics", "How the game is drawn",
                                  ENTITY_TABLE(Graphics, graphics_properties), .single = true};

/* The lowest quality that has each of these; the other switches are on at every quality. */
static const struct {
    size_t offset;
    Quality quality;
} costly[] = {
    {offsetof(Graphics, pixel_lighting), QUALITY_MEDIUM},
    {offsetof(Graphics, detail_maps), QUALITY_MEDIUM},
    {offsetof(Graphics, cube_maps), QUALITY_MEDIUM},
    {offsetof(Graphics, waves), QUALITY_MEDIUM},

    {offsetof(Graphics, bloom), QUALITY_HIGH},
    {offsetof(Graphics, bump_maps), QUALITY_HIGH},
    {offsetof(Graphics, reflections), QUALITY_HIGH},
    {offsetof(Graphics, motion_blur), QUALITY_HIGH},
};

static const Graphics presets[] = {
    [QUALITY_LOW] =
        {.detail = 0.34f, .lights = 2, FILTER_BILINEAR, .shadows = SHADOWS_VOLUMES, SMOOTHING_OFF},
    [QUALITY_MEDIUM] =
        {.detail = 0.6f, .lights = 4, FILTER_BILINEAR, .shadows = SHADOWS_MAPS, SMOOTHING_OFF},
    [QUALITY_HIGH] =
        {.detail = 1.6f, .lights = 8, FILTER_TRILINEAR, .shadows = SHADOWS_MAPS, SMOOTHING_EDGES},
};

static Switch automatic(size_t offset, Quality quality) {
    for (int i = 0; i < COUNT_OF(costly); i++)
        if (costly[i].offset == offset && quality < costly[i].quality)
            return SWITCH_OFF;
    return SWITCH_ON;
}

Graphics graphics_defaults(void) {
    Graphics defaults;
    Arena arena = {0};
    properties_init(&graphics_type, &defaults, &arena);
    arena_free(&arena);
    return defaults;
}

Graphics graphics_resolve(const Graphics *graphics, bool is_software) {
    Graphics resolved = *graphics;
    if (resolved.quality == QUALITY_AUTO)
        resolved.quality = is_software ? QUALITY_LOW : QUALITY_HIGH;
    const Graphics *preset = &presets[resolved.quality];
    if (resolved.detail == 0)
        resolved.detail = preset->detail;
    if (resolved.lights < 0)
        resolved.lights = preset->lights;
    if (resolved.filter == FILTER_AUTO)
        resolved.filter = preset->filter;
    /* The ground fills half the picture with fine grain, which smoothing hardly changes. */
    bool is_thrifty =
        is_software && resolved.quality == QUALITY_LOW && graphics->filter == FILTER_AUTO;
    if (resolved.ground_filter == FILTER_AUTO)
        resolved.ground_filter = is_thrifty ? FILTER_NEAREST : resolved.filter;
    if (resolved.shadows == SHADOWS_AUTO)
        resolved.shadows = preset->shadows;
    /* Samples cost a GPU next to nothing, and double a software renderer's work. */
    if (resolved.anti_aliasing == SMOOTHING_AUTO)
        resolved.anti_aliasing = is_software || resolved.quality == QUALITY_LOW
                                     ? preset->anti_aliasing
                                     : SMOOTHING_SAMPLES;
    for (int i = 0; i < COUNT_OF(graphics_properties); i++) {
        const Property *property = &graphics_properties[i];
        Switch *value = (Switch *)((char *)&resolved + property->offset);
        if (property->choices == switches && *value == SWITCH_AUTO)
            *value = automatic(property->offset, resolved.quality);
    }
    return resolved;
}
