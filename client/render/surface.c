#include "client/render/surface.h"

/* Vertex-lit ground hands its lamps to each pixel, and OpenGL promises room for only so many. */
enum { PLAIN_GROUND_LAMPS = 2 };

static unsigned layer_features(const Graphics *graphics, const StageMaterial *material) {
    const Layer *standard = &material->values.layers[LAYER_STANDARD];
    unsigned features = 0, unwanted = 0;
    if (graphics->detail_maps == SWITCH_OFF)
        unwanted |= FEATURE_DETAIL;
    if (graphics->bump_maps == SWITCH_OFF)
        unwanted |= FEATURE_BUMP | FEATURE_GLOSS;
    for (int i = 0; i < LAYER_COUNT; i++)
        if (material->layers[i].image && !(unwanted & 1u << i))
            features |= 1u << i | (material->layers[i].sampling.coordinates > COORDINATES_WORLD
                                       ? FEATURE_LAYERED
                                       : 0);
    if (features & FEATURE_STANDARD &&
        (standard->blend != BLEND_MULTIPLY || standard->strength != 1))
        features |= FEATURE_LAYERED;
    return features;
}

static GLuint planar_for(const Pass *pass, unsigned features) {
    return features & FEATURE_WET     ? pass->planar[PLANAR_ROAD]
           : features & FEATURE_WATER ? pass->planar[PLANAR_WATER]
                                      : 0;
}

/* A faint sheen is not worth its cost on a surface with no bumps to show. */
static bool has_highlights(const Material *material, unsigned features) {
    return material->specular > (features & FEATURE_BUMP ? 0 : 0.2f);
}

static bool needs_pixel_lighting(const Pass *pass, const Material *material, unsigned features) {
    const unsigned by_pixel = FEATURE_BUMP | FEATURE_GLOSS | FEATURE_SHADE | FEATURE_LAYERED |
                              FEATURE_SHADOW_MAP | FEATURE_REFRACTS | FEATURE_PLANAR |
                              FEATURE_CUBE_MAP;
    if (features & by_pixel)
        return true;
    if (pass->graphics.pixel_lighting == SWITCH_ON)
        return features & (FEATURE_LIGHTS | FEATURE_WET | FEATURE_WATER) ||
               has_highlights(material, features) ||
               material->layers[LAYER_REFLECTION].strength > 0;
    return features & FEATURE_LIGHTS && features & FEATURE_GROUND &&
           pass->graphics.lights > PLAIN_GROUND_LAMPS;
}

static unsigned shine_features(const Material *material, unsigned features) {
    if (features & (FEATURE_WET | FEATURE_WATER) || material->layers[LAYER_REFLECTION].strength > 0)
        return FEATURE_SHINY | FEATURE_REFLECTS;
    return has_highlights(material, features) ? FEATURE_SHINY : 0;
}

static unsigned choose_features(const Pass *pass, const Batch *batch) {
    const Material *material = &batch->material->values;
    unsigned features = layer_features(&pass->graphics, batch->material);
    /* A single map holds only cars, whose shadows fall on the ground and on themselves. */
    bool takes_shadows =
        batch->marks & MARK_SHADOWS &&
        (pass->cascade_count > 1 || (batch->moves && !material_is_translucent(material)) ||
         material_is_ground(material));
    const struct {
        bool wanted;
        unsigned feature;
    } rules[] = {
        {material->alpha == ALPHA_CUTOUT, FEATURE_CUTOUT},
        {material_is_ground(material) && !material->unlit && vec3_length(material->emissive) == 0,
         FEATURE_GROUND},
        {material->kind == MATERIAL_ROAD && pass->stage->wet, FEATURE_WET},
        {material->kind == MATERIAL_WATER, FEATURE_WATER},
        {pass->light_map && !(batch->marks & MARK_PLAIN), FEATURE_LIGHT_MAP},
        {batch->marks & MARK_LAMPS, FEATURE_LIGHTS},
        {takes_shadows, FEATURE_SHADOW_MAP},
        {takes_shadows && pass->cascade_count > 1, FEATURE_CASCADES},
        {batch->marks & MARK_CUBE_MAP && material->layers[LAYER_REFRACTION].strength > 0,
         FEATURE_REFRACTS},
        {batch->marks & MARK_CUBE_MAP && material->layers[LAYER_REFLECTION].strength > 0 &&
             material->kind == MATERIAL_OBJECT,
         FEATURE_CUBE_MAP},
        {pass->graphics.tone_mapping == SWITCH_ON, FEATURE_TONE_MAPPING},
    };
    for (int i = 0; i < COUNT_OF(rules); i++)
        features |= rules[i].wanted ? rules[i].feature : 0;
    return features | (planar_for(pass, features) ? FEATURE_PLANAR : 0);
}

typedef struct {
    ProgramKind kind;
    unsigned features;
} Variant;

/* Each variant is a program that a launch must compile, so a surface with no image of its own
 * shares another's, and looks up a white one. */
static Variant choose_variant(const Pass *pass, const Batch *batch) {
    const Material *material = &batch->material->values;
    unsigned features = choose_features(pass, batch);
    if (needs_pixel_lighting(pass, material, features))
        return (Variant){PROGRAM_PIXEL_LIT,
                         features | FEATURE_STANDARD | shine_features(material, features) |
                             (material_is_translucent(material) ? FEATURE_BLENDED : 0) |
                             (pass->device->is_software ? FEATURE_RELAYED : 0)};
    if (pass->graphics.waves == SWITCH_OFF)
        features &= ~FEATURE_WATER;
    bool is_bare = !(features & ~(FEATURE_LIGHT_MAP | FEATURE_LIGHTS | FEATURE_TONE_MAPPING));
    return (Variant){PROGRAM_VERTEX_LIT, features | (is_bare ? FEATURE_SHINY : FEATURE_STANDARD)};
}

static void bind_layers(const Pass *pass, const StageMaterial *material, unsigned features) {
    vec4s places[LAYER_COUNT], modes[LAYER_COUNT];
    TextureFilter filter = material_is_ground(&material->values) ? pass->graphics.ground_filter
                                                                 : pass->graphics.filter;
    for (int i = 0; i < LAYER_COUNT; i++) {
        const Layer *layer = &material->values.layers[i];
        const Texture *sampling = &material->layers[i].sampling;
        places[i] = (vec4s){{layer->scaling.x, layer->scaling.y, layer->offset.x, layer->offset.y}};
        modes[i] = (vec4s){{layer->strength, layer->blend, sampling->coordinates}};
        if (features & 1u << i)
            texture_bind_sampled(i, library_binding(pass->device->library,
                                                    material->layers[i].image, sampling, filter));
    }
    shaders_set(pass->device->shaders, UNIFORM_LAYER_PLACES, places[0].raw, LAYER_COUNT);
    shaders_set(pass->device->shaders, UNIFORM_LAYER_MODES, modes[0].raw, LAYER_COUNT);
}

static void bind_finish(const Pass *pass, const Batch *batch, unsigned features) {
    const Material *material = &batch->material->values;
    bool is_water = material->kind == MATERIAL_WATER,
         is_liquid = is_water || features & FEATURE_WET;
    float roughness = is_water ? 0.12f : maxf(material->roughness, 0.08f);
    float finish[] = {is_liquid ? 1 : material->specular, roughness, material->metallic,
                      material->unlit};
    float options[] = {material->two_sided && material->alpha != ALPHA_CUTOUT,
                       material->alpha != ALPHA_ADD,
                       pass->graphics.waves == SWITCH_ON ? material->wave_m : 0,
                       is_liquid ? 1.25f : material->layers[LAYER_REFLECTION].strength};
    shaders_set(pass->device->shaders, UNIFORM_FINISH, finish, 1);
    shaders_set(pass->device->shaders, UNIFORM_OPTIONS, options, 1);
    shaders_set(pass->device->shaders, UNIFORM_TRANSLUCENCY,
                (float[4]){material->alpha == ALPHA_CUTOUT ? 0.4f : 0,
                           material_is_translucent(material), material->opacity},
                1);
    if (features & FEATURE_PLANAR)
        texture_bind(UNIT_PLANAR, planar_for(pass, features));
}

static void bind_pass_images(const Pass *pass) {
    texture_bind(UNIT_LIGHT_MAP, pass->light_map);
    texture_bind(UNIT_SHADOW_MAP, pass->shadow_map);
    texture_bind(UNIT_NOISE, pass->device->clouds);
    glActiveTexture(GL_TEXTURE0 + UNIT_CUBE_MAP);
    glBindTexture(GL_TEXTURE_CUBE_MAP, pass->cube_map);
}

static void set_decal(int decal) {
    if (decal == 0) {
        glDisable(GL_POLYGON_OFFSET_FILL);
        return;
    }
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-0.5f - 0.1f * decal, -2.0f * decal);
}

static void draw_batch(const Pass *pass, const Batch *batch, const Batch *previous) {
    if (!previous || previous->material != batch->material || previous->marks != batch->marks ||
        previous->moves != batch->moves) {
        const Material *material = &batch->material->values;
        Variant variant = choose_variant(pass, batch);
        if (!shaders_use(pass->device->shaders, variant.kind, variant.features))
            return;
        bind_layers(pass, batch->material, variant.features);
        bind_finish(pass, batch, variant.features);
        set_decal(material->decal);
        glBlendFunc(GL_SRC_ALPHA, material->alpha == ALPHA_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    }
    draw_list_draw(pass->list, pass->device, batch, false);
}

/* Draws one triangle with each program that the batch might come to need. */
static void warm_batch(const Pass *pass, Batch batch) {
    bool expects_lamps = pass->stage->time_of_day != SKY_DAY && pass->graphics.lights > 0;
    unsigned all = pass_all_marks(pass) | (expects_lamps ? MARK_LAMPS : 0);
    const unsigned choices[] = {0, all & MARK_SHADOWS, all};
    bool may_be_plain = pass->shade_grid && material_is_ground(&batch.material->values);
    batch.mesh.index_count = 3;
    batch.count = 1;
    for (int plain = 0; plain <= may_be_plain; plain++)
        for (int i = 0; i < COUNT_OF(choices); i++) {
            batch.marks = choices[i] | (plain ? MARK_PLAIN : 0);
            draw_batch(pass, &batch, NULL);
        }
}

/* While warming, whatever solid thing is in the list might come to fade. */
static bool is_in_phase(const Pass *pass, const Batch *batch, Phase phase) {
    const Material *material = &batch->material->values;
    return batch->phase == phase ||
           (pass->is_warming && phase == PHASE_FADING && batch->phase <= PHASE_SCENERY &&
            material->kind == MATERIAL_OBJECT && !material_is_translucent(material));
}

void surfaces_draw(const Pass *pass, Phase phase) {
    bind_pass_images(pass);
    device_set_state(phase >= PHASE_DECALS ? MIX_STRAIGHT : MIX_NONE,
                     phase == PHASE_DECALS || phase == PHASE_GLASS ? DEPTH_TEST : DEPTH_WRITE);
    const Batch *previous = NULL;
    bool is_counting = false;
    for (int i = 0; i < pass->list->batches.count; i++) {
        const Batch *batch = &pass->list->batches.items[i];
        if (!is_in_phase(pass, batch, phase))
            continue;
        /* Water is the last of the scenery. */
        if (pass->water_count && phase == PHASE_SCENERY && !is_counting &&
            batch->material->values.kind == MATERIAL_WATER) {
            sample_count_begin(pass->water_count);
            is_counting = true;
        }
        if (!pass->is_warming)
            draw_batch(pass, batch, previous);
        else if (!previous || previous->material != batch->material)
            warm_batch(pass, *batch);
        previous = batch;
    }
    if (is_counting)
        sample_count_end(pass->water_count);
    set_decal(0);
}

void casters_draw(const Pass *pass, bool translucent) {
    for (int i = 0; i < pass->list->batches.count; i++) {
        const Batch *batch = &pass->list->batches.items[i];
        const StageMaterial *material = batch->material;
        AlphaMode alpha = material->values.alpha;
        if (alpha == ALPHA_ADD || material->values.decal > 0 ||
            (alpha == ALPHA_BLEND) != translucent)
            continue;
        unsigned features = translucent ? FEATURE_BLENDED : 0;
        if (alpha != ALPHA_OPAQUE && material->layers[LAYER_STANDARD].image)
            features |= FEATURE_STANDARD | (translucent ? 0 : FEATURE_CUTOUT);
        if (!shaders_use(pass->device->shaders, PROGRAM_CASTER, features))
            continue;
        if (features & FEATURE_STANDARD)
            bind_layers(pass, material, FEATURE_STANDARD);
        draw_list_draw(pass->list, pass->device, batch, !translucent);
    }
}
