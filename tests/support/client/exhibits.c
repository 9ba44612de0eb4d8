#include "tests/support/client/exhibits.h"

#include "client/render/particles.h"
#include "tests/support/test.h"

#define PICTURE_TIME_S 10

static const char ground[] =
    "Material { Name road Kind road\n"
    "    Standard { Texture \"textures/asphalt.png\" Scaling \"16 3\" } }\n"
    "Material { Name grass Kind ground\n"
    "    Standard { Texture \"textures/grass.png\" Scaling \"12 12\" } }\n"
    "Solid { Name strip Shape box Size \"62 11 0.1\" Position \"15 0 -0.05\" Material road }\n"
    "Solid { Name field Shape box Size \"62 62 0.1\" Position \"15 0 -0.1\" Material grass }\n";

static void draw_car(Studio *studio, Vec3 position) {
    ModelDraw car = {renderer_model(studio->renderer, "models/gt.glb", NULL), TRANSFORM_IDENTITY,
                     .followed = true};
    require(car.model);
    car.transform.origin = position;
    stage_draw_model(studio->stage, &car);
}

static void draw_passing_car(Studio *studio, double time_s) {
    draw_car(studio, (Vec3){(float)(30 * time_s), 0, 0});
}

static void draw_effects(Studio *studio, double time_s) {
    static const struct {
        ParticleEffect effect;
        Vec3 position, direction;
    } sources[] = {{EFFECT_FLAME, {-2.3f, 0.35f, 0.35f}, {-1, 0, 0}},
                   {EFFECT_SMOKE, {-1.4f, -0.9f, 0.2f}, {0, 0, 1}},
                   {EFFECT_SPARKS, {1.5f, 1.1f, 0.3f}, {0, 0.6f, 0.8f}}};
    Particles particles = {0};
    for (int i = 0; i < COUNT_OF(sources); i++)
        particles_emit(&particles,
                       &(Emission){particles_effect(sources[i].effect), PICTURE_TIME_S + time_s - 2,
                                   2, sources[i].position, .direction = sources[i].direction,
                                   .strength = 1, .seed = i});
    particles_draw(&particles, studio->stage, PICTURE_TIME_S + time_s, (Vec3){0}, INFINITY);
    particles_free(&particles);
}

static RibbonEdge skid_edge(int step, float side) {
    float x = -1.3f - 0.5f * step, y = side + 0.004f * step * step;
    return (RibbonEdge){{x, y + 0.2f, 0}, {x, y - 0.2f, 0}, {12, 12, 12, 200}};
}

static void draw_skid_marks(Studio *studio, double time_s) {
    (void)time_s;
    for (int i = 0; i < 40; i++) {
        float side = i % 2 ? 0.84f : -0.84f;
        stage_draw_ribbon(studio->stage, RIBBON_SKID, skid_edge(i / 2, side),
                          skid_edge(i / 2 + 1, side));
    }
}

static void draw_outlines(Studio *studio, double time_s) {
    (void)time_s;
    Transform car = {{{4.6f, 0, 0}, {0, 2, 0}, {0, 0, 1.2f}}, {0, 0, 0.6f}};
    if (studio->graphics.collision_shapes)
        stage_draw_outline(studio->stage, SHAPE_BOX, &car, (Rgba){0, 255, 0, 255});
}

// clang-format off
const Exhibit exhibits[] = {
    {"models",
     "Solid { Name stand Model \"models/grandstand.glb\" Position \"22 -14 0\" Rotation \"0 0 120\"\n"
     "    Material plain } Material { Name plain Color \"#aaaaaa\" }\n"
     "Solid { Name car Model \"models/coupe.glb\" Material plain }",
     "", "", "stand.Material= car.Material="},
    {"lights",
     "Light { Name red Position \"-1 3 1.5\" Color \"1 0.2 0.1\" Range 7 Halo 0.5 }\n"
     "Light { Name beam Kind spot Position \"2.4 0 0.7\" Rotation \"0 6 0\" Range 40 Intensity 3 }",
     "PixelLighting=on", "Lights=0", "Lights=2", .time = SKY_NIGHT, .has_car = true},
    {"pixel-lighting",
     "Solid { Shape box Size \"0.2 10 4\" Position \"6 0 2\" }\n"
     "Light { Position \"5 2 2.4\" Range 4 Color \"1 0.8 0.5\" }",
     "", "PixelLighting=off", "PixelLighting=on", .time = SKY_NIGHT},
    {"fog",
     "Environment { Day { Visibility 45 } }\n"
     "Solid { Name wall Shape box Size \"1 14 8\" Position \"44 -12 4\" Tint \"#802010\" }\n"
     "Solid { Model \"models/pine.glb\" Position \"24 7 0\" }",
     "", "Fog=off", "Fog=on", .has_car = true},
    {"tone-mapping",
     "Solid { Shape sphere Size 3 Position \"2 0 1.5\" Tint \"1 0.95 0.9\" }",
     "Exposure=1.12", "ToneMapping=off", "ToneMapping=on"},
    {"anti-aliasing",
     "Material { Name black Color \"0 0 0\" }\n"
     "Solid { Shape box Size \"0.1 0.3 9\" Position \"5 -1 4\" Rotation \"12 0 0\" Material black }",
     "", "AntiAliasing=off", "AntiAliasing=samples", .has_car = true},
    {"bloom",
     "Material { Name neon Emissive \"1 0.9 0.5\" }\n"
     "Solid { Shape box Size \"0.1 3 0.8\" Position \"6 0 3\" Material neon }",
     "", "Bloom=off", "Bloom=on", .time = SKY_NIGHT, .has_car = true},
    {"detail-maps",
     "Material \"road\" { Detail { Texture \"textures/paving.png\" Scaling \"16 3\" } }",
     "", "DetailMaps=off", "DetailMaps=on"},
    {"bump-maps",
     "Material \"road\" { Specular 1 Bump { Texture \"textures/rock_normal.png\" Scaling \"16 3\" Strength 2 } }",
     "", "BumpMaps=off", "BumpMaps=on", .time = SKY_DUSK},
    {"transparency",
     "Material { Name wire TwoSided on Standard { Texture \"textures/fence.png\" Scaling 2 } }\n"
     "Material { Name amber Color \"1 0.5 0\" Opacity 0.5 }\n"
     "Material { Name azure Color \"0 0.3 1\" Opacity 0.5 }\n"
     "Solid { Name near Shape box Size \"0.05 2 2\" Position \"-1 -0.5 1\" Material amber }\n"
     "Solid { Name far Shape box Size \"0.05 2 2\" Position \"1 -2 1\" Material azure }\n"
     "Solid { Shape box Size \"0.01 3 3\" Position \"3 2.5 1.5\" Material wire }",
     "LightMap=off", "", "wire.Alpha=cutout amber.Alpha=blend azure.Alpha=blend"},
    {"sky", "", "LensFlare=off", "Sky=off", "Sky=on", {6, 0, 1.5f}, {-4, 1, 4}, SKY_DUSK, .has_car = true},
    {"lens-flare",
     "Solid { Name wall Shape box Size \"1 8 8\" Position \"-10 3 4\" Visible off }",
     "", "LensFlare=off", "LensFlare=on", {6, 0, 1.5f}, {-4, -2, 2}, SKY_DUSK},
    {"levels-of-detail",
     "Solid { Name near Shape sphere Size 2 Position \"0 2.5 1\" LodDistances \"7 12.5\" }\n"
     "Solid : near { Name middle Position \"4 0 1\" }\n"
     "Solid : near { Name far Position \"9 -6 1\" }\n"
     "Solid : near { Name behind Position \"-14 4 1\" }",
     "Wireframe=on Detail=1 LightMap=off", "Lod=off", "Lod=on"},
    {"wet-road",
     "Material { Name neon Emissive \"0.1 1 0.3\" Color \"0 0 0\" }\n"
     "Solid { Shape box Size \"0.1 3 1\" Position \"9 1 1.5\" Material neon }\n"
     "Light { Position \"-3 4 5\" Color \"1 0.8 0.55\" Range 14 }",
     "Particles=off", "Reflections=off", "Reflections=on", .time = SKY_NIGHT, .wet = true, .has_car = true},
    {"water",
     "Material { Name lake Kind water Color \"0.05 0.2 0.3\" Waves 0\n"
     "    Bump { Texture \"textures/water_normal.png\" Scaling 9 Strength 0.3 } }\n"
     "Solid { Name pool Shape box Size \"62 62 0.1\" Position \"15 0 0.1\" Material lake }\n"
     "Solid { Shape box Size 3 Position \"14 -3 1.6\" Tint \"1 0.1 0.05\" }\n"
     "Solid { Model \"models/boat.glb\" Position \"20 6 0.15\" Rotation \"0 0 70\" }",
     "BumpMaps=on", "Reflections=off", "Reflections=on"},
    {"cube-maps",
     "Material { Name chrome Metallic 1 Roughness 0.1 Specular 1 Reflection { Strength 1 } }\n"
     "Material { Name crystal Color \"0.1 0.2 0.2\" Refraction { Strength 1 } }\n"
     "Solid { Shape sphere Size 1.6 Position \"0 2.6 1\" Material chrome }\n"
     "Solid { Shape sphere Size 1.4 Position \"-2 -2.2 1\" Material crystal }\n"
     "Solid { Shape box Size \"1 20 9\" Position \"-12 2 4.5\" Tint \"1 0.9 0\" CastsShadow off }\n"
     "Solid { Shape box Size \"1 9 4\" Position \"9 -9 2\" Tint \"0.9 0 1\" }",
     "", "CubeMaps=off", "CubeMaps=on", .has_car = true},
    {"shadow-maps", "", "", "Shadows=off", "Shadows=maps", {-4, 5, 3.5f}, {0.5f, 0.5f, 0}, .has_car = true},
    {"shadow-volumes", "", "", "Shadows=off", "Shadows=volumes", {-4, 5, 3.5f}, {0.5f, 0.5f, 0}, .has_car = true},
    {"light-map",
     "Environment { Day { SunAzimuth 270 SunElevation 45 } }\n"
     "Material { Name stained Color \"1 0.1 0.1\" Alpha blend Opacity 0.5 }\n"
     "Solid { Name block Shape box Size 3 Position \"6 -4 1.5\" }\n"
     "Solid { Name pane Shape box Size \"3 0.05 3\" Position \"0 -3 1.5\" Material stained }\n"
     "Solid { Name mound Shape box Size \"4 4 8\" Position \"16 -14 4\" Material grass }\n"
     "Solid { Shape box Size 2 Position \"16 -14 1\" }\n"
     "Solid { Model \"models/oak.glb\" Position \"15 -6 0\" }",
     "", "LightMap=off", "LightMap=on", {-9, 7, 11}, {7, -3, 1}},
    {"motion-blur", "", "Shutter=0.02 Shadows=off", "MotionBlur=off", "MotionBlur=on",
     {-1, 7, 1.5f}, {-1, 0, 0.7f}, .draw = draw_passing_car, .frames_per_s = 120},
    {"particles", "", "", "Particles=off", "Particles=on", .has_car = true, .draw = draw_effects},
    {"skid-marks", "", "", "SkidMarks=off", "SkidMarks=on", {-9, 4, 3}, {-2, 0, 0}, .has_car = true,
     .draw = draw_skid_marks},
    {"wireframe", "", "", "", "Wireframe=on CollisionShapes=on", .has_car = true, .draw = draw_outlines},
};
// clang-format on

const int exhibit_count = COUNT_OF(exhibits);

const Exhibit *exhibit_find(const char *name) {
    for (int i = 0; i < exhibit_count; i++)
        if (strcmp(exhibits[i].name, name) == 0)
            return &exhibits[i];
    test_fail(__FILE__, __LINE__, "no exhibit %s", name);
}

Viewpoint exhibit_view(const Exhibit *exhibit) {
    if (vec3_length(exhibit->eye) == 0)
        return view_toward((Vec3){-6.5f, 2.5f, 2.2f}, (Vec3){0, 0, 1.1f});
    return view_toward(exhibit->eye, exhibit->target);
}

void exhibit_load(Studio *studio, const Exhibit *exhibit) {
    studio_load(studio, path_format("%s%s", ground, exhibit->scene).text);
    stage_set_sky(studio->stage, scene_first(studio->scene, &environment_type), exhibit->time,
                  exhibit->wet);
    studio_reset_graphics(studio);
    studio_set(studio, exhibit->settings ? exhibit->settings : "");
}

Image exhibit_shoot(Studio *studio, const Exhibit *exhibit, const char *settings) {
    studio_set(studio, settings);
    Viewpoint view = exhibit_view(exhibit);
    Image picture = {0};
    int first = -exhibit->frames_per_s / 8;
    for (int frame = first; frame <= 0; frame++) {
        float step_s = exhibit->frames_per_s ? 1.0f / exhibit->frames_per_s : 0;
        studio_begin(studio, step_s, frame == first);
        stage_begin(studio->stage, PICTURE_TIME_S + frame * step_s);
        if (exhibit->has_car)
            draw_car(studio, (Vec3){0});
        if (exhibit->draw)
            exhibit->draw(studio, frame * step_s);
        renderer_draw(studio->renderer, studio->stage, &view);
        image_free(&picture);
        picture = studio_finish(studio);
    }
    return picture;
}
