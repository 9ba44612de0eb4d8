#include "common/scene/visual_types.h"

static const char *const wraps[] = {"repeat", "mirror", "clamp", NULL};
const char *const texture_filter_names[] = {"auto", "nearest", "bilinear", "trilinear", NULL};
static const char *const coordinates[] = {"mesh", "world", "box", "sphere", NULL};

static const Property texture_properties[] = {
    {"File", PROPERTY_PATH, offsetof(Texture, file), NULL, "A BMP, TGA, PNG or JPEG image"},
    {"Wrap", PROPERTY_ENUM, offsetof(Texture, wrap), "repeat", "What lies beyond its edges",
     .choices = wraps},
    {"Filter", PROPERTY_ENUM, offsetof(Texture, filter), "auto",
     "How it is smoothed; auto follows Graphics.Filter", .choices = texture_filter_names},
    {"MipBias", PROPERTY_FLOAT, offsetof(Texture, mip_bias), "0",
     "Below 0 is sharper in the distance, above 0 softer", .min = -8, .max = 8},
    {"Coordinates", PROPERTY_ENUM, offsetof(Texture, coordinates), "mesh",
     "The mesh's own, or made from the world's x and y, the object's sides or the view",
     .choices = coordinates},
};
const EntityType texture_type = {"Texture", "An image, and how it is laid on a surface",
                                 ENTITY_TABLE(Texture, texture_properties)};

static const char *const blends[] = {"multiply", "overlay", "add", "mix", "vertex", NULL};

static const Property layer_properties[] = {
    {"Texture", PROPERTY_PATH, offsetof(Layer, texture), NULL, "Its image"},
    {"Source", PROPERTY_REFERENCE, offsetof(Layer, source), NULL,
     "A Texture entity that says how it is sampled, and may name the image", .type = &texture_type},
    {"Scaling", PROPERTY_FLOAT, offsetof(Layer, scaling), "1 1", "Multiplies its coordinates",
     .columns = 2},
    {"Offset", PROPERTY_FLOAT, offsetof(Layer, offset), "0 0", "Is added to its coordinates",
     .columns = 2},
    {"Blend", PROPERTY_ENUM, offsetof(Layer, blend), "multiply",
     "How its image combines with what is below it", .choices = blends},
    {"Strength", PROPERTY_FLOAT, offsetof(Layer, strength), "1", "How much it shows", .max = 4},
};
static const EntityType layer_type = {"Layer", "One image of a material",
                                      ENTITY_TABLE(Layer, layer_properties)};

static const char *const material_kinds[] = {"object", "ground", "road", "water", NULL};
static const char *const alpha_modes[] = {"opaque", "cutout", "blend", "add", NULL};

#define LAYER(name, kind, fallback, help)                                                          \
    { name, PROPERTY_NESTED, offsetof(Material, layers[kind]), fallback, help, .type = &layer_type }

static const Property material_properties[] = {
    {"Kind", PROPERTY_ENUM, offsetof(Material, kind), "object",
     "Ground takes the light map; road also mirrors when wet; water moves and mirrors",
     .choices = material_kinds, .category = "Surface"},
    {"Color", PROPERTY_COLOR, offsetof(Material, color), "1 1 1", "Its diffuse colour"},
    {"Opacity", PROPERTY_FLOAT, offsetof(Material, opacity), "1", "Multiplies its alpha", .max = 1},
    {"Alpha", PROPERTY_ENUM, offsetof(Material, alpha), "opaque",
     "What alpha does: nothing, cuts holes, blends or adds light", .choices = alpha_modes},
    {"Specular", PROPERTY_FLOAT, offsetof(Material, specular), "0", "Strength of its highlights",
     .max = 4, .category = "Shine"},
    {"Roughness", PROPERTY_FLOAT, offsetof(Material, roughness), "0.5", "Width of its highlights",
     .max = 1},
    {"Metallic", PROPERTY_FLOAT, offsetof(Material, metallic), "0",
     "How much it reflects in its own colour", .max = 1},
    {"Emissive", PROPERTY_COLOR, offsetof(Material, emissive), "0 0 0", "Light of its own",
     .category = "Glow"},
    {"EmissiveByDay", PROPERTY_FLOAT, offsetof(Material, emissive_by_day), "1",
     "How much of that light shows before dark", .max = 1},
    {"TwoSided", PROPERTY_BOOL, offsetof(Material, two_sided), "off", "Seen from behind too",
     .category = "Drawing"},
    {"Unlit", PROPERTY_BOOL, offsetof(Material, unlit), "off", "Ignores light and shadow"},
    {"Decal", PROPERTY_INT, offsetof(Material, decal), "0",
     "Order among surfaces that lie on each other, lowest first", .max = 7},
    {"Waves", PROPERTY_FLOAT, offsetof(Material, wave_m), "0.1", "Height of water's waves",
     .unit = "m", .max = 5},
    {"Standard", PROPERTY_NESTED, offsetof(Material, layers[LAYER_STANDARD]), NULL,
     "The base image", .type = &layer_type, .category = "Layers"},
    LAYER("Detail", LAYER_DETAIL, "Blend=overlay", "A second image at another scale"),
    LAYER("Bump", LAYER_BUMP, NULL, "A normal map"),
    LAYER("Gloss", LAYER_GLOSS, NULL, "Where highlights and reflections show"),
    LAYER("Reflection", LAYER_REFLECTION, "Strength=0", "The surroundings, tinted by its image"),
    LAYER("Refraction", LAYER_REFRACTION, "Strength=0",
          "What is behind it, bent, and tinted by its image"),
    LAYER("Shadow", LAYER_SHADOW, NULL, "Painted light and shade"),
};
const EntityType material_type = {"Material", "How a surface looks",
                                  ENTITY_TABLE(Material, material_properties)};

static const char *const shapes[] = {"none", "box", "sphere", "ellipsoid", NULL};

static const Property solid_properties[] = {
    PLACEMENT_PROPERTIES(Solid, placement),
    {"Model", PROPERTY_PATH, offsetof(Solid, model), NULL,
     "A 3DS, ASE, OBJ or glTF file; without one it is drawn as its shape", .category = "Look"},
    {"Material", PROPERTY_REFERENCE, offsetof(Solid, material), NULL,
     "Replaces the model's materials", .type = &material_type},
    {"Tint", PROPERTY_COLOR, offsetof(Solid, tint), "1 1 1", "Multiplies its colours"},
    {"Shape", PROPERTY_ENUM, offsetof(Solid, shape), "none", "What cars collide with",
     .choices = shapes, .category = "Collision"},
    {"Size", PROPERTY_FLOAT, offsetof(Solid, size), "1 1 1",
     "Of its shape, from side to side; a sphere takes the first", .unit = "m", .min = 0.001,
     .max = 10000, .columns = 3},
    {"Centre", PROPERTY_FLOAT, offsetof(Solid, centre), "0 0 0", "Of its shape, in its own axes",
     .unit = "m", .min = -10000, .max = 10000, .columns = 3},
    {"LodDistances", PROPERTY_FLOAT, offsetof(Solid, lod_distances_m), "0 0",
     "Where its two lower levels of detail begin; 0 follows from its size", .unit = "m",
     .max = 100000, .columns = 2, .category = "Detail"},
    {"LodBias", PROPERTY_FLOAT, offsetof(Solid, lod_bias), "1", "Multiplies those distances",
     .min = 0.01, .max = 100},
    {"ForcedLod", PROPERTY_INT, offsetof(Solid, forced_lod), "-1",
     "The level of detail to draw at any distance, or -1", .min = -1, .max = LOD_LEVELS - 1},
    {"DrawDistance", PROPERTY_FLOAT, offsetof(Solid, draw_distance_m), "0",
     "Beyond this it is not drawn; 0 follows from its size", .unit = "m", .max = 100000},
    {"Visible", PROPERTY_BOOL, offsetof(Solid, visible), "on", "Whether it is drawn"},
    {"CastsShadow", PROPERTY_BOOL, offsetof(Solid, casts_shadow), "on", "Whether it stops light"},
    {"Billboard", PROPERTY_BOOL, offsetof(Solid, billboard), "off",
     "Turns about z so that its x faces the camera"},
    {"Distance", PROPERTY_FLOAT, offsetof(Solid, distance_m), "0", "From the camera", .unit = "m",
     .read_only = true, .category = "As last drawn"},
    {"Lod", PROPERTY_INT, offsetof(Solid, lod), "0", "Its present level of detail",
     .read_only = true},
};
const EntityType solid_type = {"Solid", "An object in the world",
                               ENTITY_TABLE(Solid, solid_properties)};

static const char *const light_kinds[] = {"point", "spot", NULL};
static const char *const mounts[] = {"scene", "camera", NULL};

static const Property light_properties[] = {
    PLACEMENT_PROPERTIES(Light, placement),
    {"Kind", PROPERTY_ENUM, offsetof(Light, kind), "point", "A spot shines along its own x",
     .choices = light_kinds, .category = "Light"},
    {"Mount", PROPERTY_ENUM, offsetof(Light, mount), "scene",
     "It stays with its track or car, or rides on the camera", .choices = mounts},
    {"Color", PROPERTY_COLOR, offsetof(Light, color), "1 1 1", "Of its light"},
    {"Intensity", PROPERTY_FLOAT, offsetof(Light, intensity), "1",
     "1 is about as bright as the sun, a third of its range away", .max = 100},
    {"Range", PROPERTY_FLOAT, offsetof(Light, range_m), "25", "Where it has faded to nothing",
     .unit = "m", .min = 0.01, .max = 1000},
    {"Cone", PROPERTY_FLOAT, offsetof(Light, cone_deg), "70", "A spot's angle from edge to edge",
     .unit = "degrees", .min = 1, .max = 180},
    {"Softness", PROPERTY_FLOAT, offsetof(Light, softness), "0.6",
     "The part of the cone over which it fades", .min = 0.01, .max = 1},
    {"Halo", PROPERTY_FLOAT, offsetof(Light, halo_m), "0", "Radius of the glow round it",
     .unit = "m", .max = 100},
    {"Baked", PROPERTY_BOOL, offsetof(Light, baked), "off",
     "Goes into the light map, where it costs nothing and shows from any distance"},
    {"NightOnly", PROPERTY_BOOL, offsetof(Light, night_only), "off", "Lit only at dusk and night"},
};
const EntityType light_type = {"Light", "A lamp", ENTITY_TABLE(Light, light_properties)};

static const Property camera_properties[] = {
    PLACEMENT_PROPERTIES(Camera, placement),
    {"FovY", PROPERTY_FLOAT, offsetof(Camera, fov_y_deg), "50",
     "Its widest angle from top to bottom", .unit = "degrees", .min = 1, .max = 150,
     .category = "Lens"},
    {"Frame", PROPERTY_FLOAT, offsetof(Camera, frame_m), "12",
     "It zooms so that the picture is this tall at the car; 0 never zooms", .unit = "m",
     .max = 1000},
};
static const EntityType camera_type = {"Camera", "A place to watch from",
                                       ENTITY_TABLE(Camera, camera_properties)};

static const char *const looks[] = {"puff", "glow", "spark", "streak", NULL};

static const Property emitter_properties[] = {
    PLACEMENT_PROPERTIES(Emitter, placement),
    {"Look", PROPERTY_ENUM, offsetof(Emitter, look), "puff",
     "Glows and sparks give light; sparks and streaks stretch along their way", .choices = looks,
     .category = "Birth"},
    {"Rate", PROPERTY_FLOAT, offsetof(Emitter, rate_hz), "20", "Particles each second",
     .unit = "1/s", .max = 5000},
    {"Life", PROPERTY_FLOAT, offsetof(Emitter, life_s), "2", "Of the longest-lived", .unit = "s",
     .min = 0.01, .max = 30},
    {"Speed", PROPERTY_FLOAT, offsetof(Emitter, speed_mps), "2", "At birth, along its own x",
     .unit = "m/s", .max = 500},
    {"Spread", PROPERTY_FLOAT, offsetof(Emitter, spread_deg), "20",
     "How far a particle may stray from that direction", .unit = "degrees", .max = 180},
    {"Radius", PROPERTY_FLOAT, offsetof(Emitter, radius_m), "0", "Of the place of birth",
     .unit = "m", .max = 1000},
    {"Inherit", PROPERTY_FLOAT, offsetof(Emitter, inherit), "0",
     "The part of its source's velocity that a particle starts with", .max = 1},
    {"Force", PROPERTY_FLOAT, offsetof(Emitter, force), "0 0 0", "Gravity, lift and wind",
     .unit = "m/s2", .min = -1000, .max = 1000, .columns = 3, .category = "Flight"},
    {"Drag", PROPERTY_FLOAT, offsetof(Emitter, drag), "0.5", "How fast the air slows a particle",
     .unit = "1/s", .min = 0.01, .max = 50},
    {"Size", PROPERTY_FLOAT, offsetof(Emitter, size_m), "0.5 2", "Width at birth and at death",
     .unit = "m", .max = 100, .columns = 2, .category = "Look"},
    {"Opacity", PROPERTY_FLOAT, offsetof(Emitter, opacity), "0.6 0", "At birth and at death",
     .max = 1, .columns = 2},
    {"FadeIn", PROPERTY_FLOAT, offsetof(Emitter, fade_in), "0.05",
     "The part of its life over which a particle appears", .max = 1},
    {"BirthColor", PROPERTY_COLOR, offsetof(Emitter, birth_color), "1 1 1", "A particle's first"},
    {"DeathColor", PROPERTY_COLOR, offsetof(Emitter, death_color), "1 1 1", "A particle's last"},
};
const EntityType emitter_type = {"Emitter", "A source of particles",
                                 ENTITY_TABLE(Emitter, emitter_properties)};

static const Property sky_properties[] = {
    {"SunAzimuth", PROPERTY_FLOAT, offsetof(Sky, sun_azimuth_deg), "235",
     "Where the sun or moon stands, anticlockwise from east", .unit = "degrees", .max = 360},
    {"SunElevation", PROPERTY_FLOAT, offsetof(Sky, sun_elevation_deg), "42", "Above the horizon",
     .unit = "degrees", .min = 3, .max = 89},
    {"SunColor", PROPERTY_COLOR, offsetof(Sky, sun_color), "1 0.95 0.85", "Of its light"},
    {"SunIntensity", PROPERTY_FLOAT, offsetof(Sky, sun_intensity), "1.5", "Of its light",
     .max = 20},
    {"Zenith", PROPERTY_COLOR, offsetof(Sky, zenith), "0.16 0.40 0.84", "The sky overhead"},
    {"Horizon", PROPERTY_COLOR, offsetof(Sky, horizon), "0.70 0.83 0.97", "The low sky, and fog"},
    {"Glow", PROPERTY_COLOR, offsetof(Sky, glow), "0.93 0.94 0.95", "The same beneath the sun"},
    {"Ambient", PROPERTY_COLOR, offsetof(Sky, ambient), "0.55 0.63 0.78", "Light from above"},
    {"Bounce", PROPERTY_COLOR, offsetof(Sky, bounce), "0.44 0.45 0.40", "Light from below"},
    {"CloudColor", PROPERTY_COLOR, offsetof(Sky, cloud_color), "1 1 1", "Where they are lit"},
    {"CloudCover", PROPERTY_FLOAT, offsetof(Sky, cloud_cover), "0.42", "From clear to overcast",
     .max = 1},
    {"Visibility", PROPERTY_FLOAT, offsetof(Sky, visibility_m), "4500",
     "Where fog hides about two thirds", .unit = "m", .min = 10, .max = 100000},
    {"Panorama", PROPERTY_PATH, offsetof(Sky, panorama), NULL,
     "An equirectangular image that replaces the painted sky"},
};
static const EntityType sky_type = {"Sky", "The sky and its light at one time of day",
                                    ENTITY_TABLE(Sky, sky_properties)};

static const Property environment_properties[] = {
    {"Day", PROPERTY_NESTED, offsetof(Environment, skies[SKY_DAY]), NULL, "By day",
     .type = &sky_type},
    {"Dusk", PROPERTY_NESTED, offsetof(Environment, skies[SKY_DUSK]),
     "SunAzimuth=170; SunElevation=11; SunColor=1 0.72 0.45; SunIntensity=1.9; "
     "Zenith=0.17 0.24 0.50; Horizon=0.72 0.53 0.56; Glow=1 0.66 0.30; Ambient=0.47 0.45 0.60; "
     "Bounce=0.34 0.28 0.27; CloudColor=1 0.68 0.52; Visibility=3200",
     "At dusk", .type = &sky_type},
    {"Night", PROPERTY_NESTED, offsetof(Environment, skies[SKY_NIGHT]),
     "SunAzimuth=60; SunElevation=35; SunColor=0.65 0.76 1; SunIntensity=0.11; "
     "Zenith=0.02 0.04 0.11; Horizon=0.11 0.14 0.25; Glow=0.15 0.19 0.31; Ambient=0.19 0.22 0.33; "
     "Bounce=0.13 0.13 0.17; CloudColor=0.19 0.22 0.32; CloudCover=0.3; Visibility=2200",
     "At night", .type = &sky_type},
};
const EntityType environment_type = {"Environment", "The sky, sun and fog at each time of day",
                                     ENTITY_TABLE(Environment, environment_properties),
                                     .single = true};

const EntityType *const visual_types[] = {&environment_type, &texture_type, &material_type,
                                          &solid_type,       &light_type,   &camera_type,
                                          &emitter_type,     NULL};
