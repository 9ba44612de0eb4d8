#include "client/render/sprites.h"

#include "client/render/lamps.h"

#define FAINTEST 0.004f /* an opacity that changes a pixel */

void sprite_add_quad(FlatVertices *vertices, Vec3 centre, Vec3 across, Vec3 along, SpriteCell cell,
                     Rgba color) {
    static const Vec2 signs[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    FlatVertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (FlatVertex){
            vec3_add_scaled(vec3_add_scaled(centre, across, signs[i].x), along, signs[i].y),
            sprite_uv(cell, signs[i].x, signs[i].y), color};
    flat_add_quad(vertices, corners);
}

/* The part of something's light that crosses the fog. */
static float clearness_at(const Pass *pass, Vec3 point) {
    return expf(-pass->uniforms.fog_density * vec3_distance(point, pass->lens.eye));
}

static Vec3 open_air_light(const Pass *pass) {
    return vec3_add_scaled(pass->uniforms.sky_light, pass->uniforms.sun_light, 0.45f);
}

static Vec3 lit_color(Vec3 color, Vec3 light) {
    return vec3_mul(
        color, (Vec3){sqrtf(minf(light.x, 1)), sqrtf(minf(light.y, 1)), sqrtf(minf(light.z, 1))});
}

/* Slides a point on the ground along its line of sight, clear of the road but at the same pixel. */
static Vec3 lift(const Pass *pass, Vec3 point) {
    float height = maxf(fabsf(plane_distance(pass->road, pass->lens.eye)), 0.5f);
    return vec3_lerp(point, pass->lens.eye, 0.035f / height + 0.001f);
}

static void add_ribbon(const Pass *pass, const Ribbon *ribbon) {
    const RibbonEdge *edges[] = {&ribbon->from, &ribbon->from, &ribbon->to, &ribbon->to};
    bool is_skid = ribbon->kind == RIBBON_SKID;
    FlatVertex corners[4];
    for (int i = 0; i < 4; i++) {
        bool left = i == 0 || i == 3;
        Vec3 point = left ? edges[i]->left : edges[i]->right, color = rgba_color(edges[i]->color);
        float opacity = edges[i]->color.a / 255.0f * clearness_at(pass, point);
        if (is_skid)
            color = lit_color(color, open_air_light(pass));
        Vec2 uv = sprite_uv(is_skid ? SPRITE_PATCH : SPRITE_DISC, 0, left ? -0.95f : 0.95f);
        corners[i] =
            (FlatVertex){lift(pass, point), uv, rgba_from(vec3_scale(color, opacity), opacity)};
    }
    flat_add_quad(&pass->device->flat, corners);
}

static void add_ground_quad(const Pass *pass, Vec3 centre, Vec3 across, Vec3 along, SpriteCell cell,
                            Rgba color) {
    FlatVertices *vertices = &pass->device->flat;
    int first = vertices->count;
    sprite_add_quad(vertices, centre, across, along, cell, color);
    for (int i = first; i < vertices->count; i++)
        vertices->items[i].position = lift(pass, vertices->items[i].position);
}

/* No shadow technique sees that a car hides the sky from the road beneath it. */
static void add_contact_shadow(const Pass *pass, const Object *object) {
    Bounds bounds = object->geometry->bounds;
    const Transform *place = &object->transform;
    Vec3 centre = bounds_centre(bounds), size = vec3_sub(bounds.high, bounds.low);
    centre.z = bounds.low.z + 0.03f;
    add_ground_quad(pass, transform_apply(place, centre),
                    vec3_scale(place->basis.y, 0.68f * size.y),
                    vec3_scale(place->basis.x, 0.6f * size.x), SPRITE_PATCH,
                    rgba_from((Vec3){0}, 0.72f * smoothstepf(0.6f, 0.9f, place->basis.z.z)));
}

/* How brightly a lamp itself shows to the eye. */
static float glare(const Pass *pass, const Lamp *lamp) {
    float strength = lerpf(0.35f, 1, pass->uniforms.darkness),
          half = lamp->values.cone_deg * DEGREE / 2;
    if (lamp->values.kind == LIGHT_POINT)
        return strength;
    Vec3 to_eye = vec3_normalize(vec3_sub(pass->lens.eye, lamp->position));
    return strength * smoothstepf(cosf(minf(half + 65 * DEGREE, PI)), cosf(half),
                                  vec3_dot(to_eye, lamp->direction));
}

/* Stands in for a planar reflection: a streak on the road where the lamp's mirror image would be.
 */
static void add_wet_streak(const Pass *pass, const Lamp *lamp) {
    float eye_m = plane_distance(pass->road, pass->lens.eye),
          lamp_m = plane_distance(pass->road, lamp->position);
    float fade = smoothstepf(110, 60, vec3_distance(lamp->position, pass->lens.eye));
    if (eye_m <= 0 || lamp_m <= 0 || lamp->values.halo_m <= 0 || fade == 0)
        return;
    Vec3 beneath_eye = vec3_add_scaled(pass->lens.eye, pass->road.normal, -eye_m);
    Vec3 way = vec3_sub(vec3_add_scaled(lamp->position, pass->road.normal, -lamp_m), beneath_eye);
    float part = eye_m / (eye_m + lamp_m);
    Vec3 across = vec3_scale(vec3_normalize(vec3_cross(way, pass->road.normal)),
                             1.3f * part * lamp->values.halo_m);
    add_ground_quad(pass, vec3_add_scaled(beneath_eye, way, part), across,
                    vec3_scale(way, minf(0.55f * part, 1.2f * (1 - part))), SPRITE_GLOW,
                    rgba_from(vec3_scale(lamp->values.color, 0.6f * fade * glare(pass, lamp)), 0));
}

static void each_lamp(const Pass *pass, void (*add)(const Pass *pass, const Lamp *lamp)) {
    for (int kept = 0; kept < KEPT_KINDS; kept++)
        for (int i = 0; i < pass->stage->lamps[kept].count; i++) {
            const Lamp *lamp = &pass->stage->lamps[kept].items[i];
            if (lamp->values.mount == MOUNT_SCENE && stage_lamp_is_lit(pass->stage, lamp))
                add(pass, lamp);
        }
}

static void draw_sprites(const Pass *pass) {
    if (pass->is_warming)
        sprite_add_quad(&pass->device->flat, (Vec3){0}, (Vec3){0}, (Vec3){0}, SPRITE_PUFF,
                        (Rgba){0});
    device_set_state(MIX_PREMULTIPLIED, DEPTH_TEST);
    device_draw_flat(pass->device, GL_TRIANGLES, pass->device->sprite_atlas, &pass->lens.matrix);
}

void sprites_draw_ground(const Pass *pass) {
    const Stage *stage = pass->stage;
    for (int i = 0; i < stage->ribbons.count; i++) {
        const Ribbon *ribbon = &stage->ribbons.items[i];
        Bounds bounds =
            bounds_add_point((Bounds){ribbon->from.left, ribbon->from.left}, ribbon->to.right);
        bounds = bounds_add_point(bounds_add_point(bounds, ribbon->from.right), ribbon->to.left);
        if ((ribbon->kind != RIBBON_SKID || pass->graphics.skid_marks == SWITCH_ON) &&
            lens_sees(&pass->lens, bounds) &&
            bounds_distance(bounds, pass->lens.eye) < 250 * pass->gather.reach)
            add_ribbon(pass, ribbon);
    }
    for (int i = 0; pass->graphics.shadows != SHADOWS_OFF && i < stage->objects[KEPT_FRAME].count;
         i++)
        if (stage->objects[KEPT_FRAME].items[i].casts_shadow)
            add_contact_shadow(pass, &stage->objects[KEPT_FRAME].items[i]);
    if (stage->wet && pass->graphics.reflections == SWITCH_OFF)
        each_lamp(pass, add_wet_streak);
    draw_sprites(pass);
}

/* Its radius, in half heights of the picture. */
static float apparent_size(const Pass *pass, const Sprite *sprite) {
    return sprite->radius_m / (sprite->depth_m * pass->lens.tan_half_fov);
}

/* Keeps those in view, and returns how much of the picture they would fill. One that looms in
 * front of the eye is the costliest and shows the least, so it fades. */
static float keep_visible(const Pass *pass, Sprites *sprites) {
    float area = 0;
    int count = 0;
    for (int i = 0; i < sprites->count; i++) {
        Sprite *sprite = &sprites->items[i];
        sprite->depth_m = vec3_dot(vec3_sub(sprite->position, pass->lens.eye), pass->lens.forward);
        float reach_m = 1.5f * sprite->radius_m + vec3_length(sprite->trail);
        if (sprite->depth_m < 0.3f || !lens_sees_ball(&pass->lens, sprite->position, reach_m))
            continue;
        float size = apparent_size(pass, sprite);
        sprite->opacity *= smoothstepf(0.9f, 0.45f, size);
        if (sprite->opacity < FAINTEST)
            continue;
        area += size * size;
        sprites->items[count++] = *sprite;
    }
    sprites->count = count;
    return area;
}

/* Thins them if they would fill more pixels than the quality allows. */
static void thin_sprites(const Pass *pass, Sprites *sprites, float area) {
    static const float budgets[] = {[QUALITY_LOW] = 1.2f, [QUALITY_MEDIUM] = 3, [QUALITY_HIGH] = 9};
    float kept = budgets[pass->graphics.quality] / maxf(area, 1e-3f);
    for (int i = 0; kept < 1.25f && i < sprites->count; i++) {
        Sprite *sprite = &sprites->items[i];
        if (!sprite->gives_light && apparent_size(pass, sprite) > 0.04f)
            sprite->opacity *=
                smoothstepf(kept, 0.8f * kept, sprite->rank) * minf(1.12f / sqrtf(kept), 2);
    }
}

static void add_sprite(const Pass *pass, const Sprite *sprite) {
    const Lens *lens = &pass->lens;
    /* One thinner than a pixel would flicker, so it is drawn that wide and fainter. */
    float radius_m =
        maxf(sprite->radius_m, 2 * sprite->depth_m * lens->tan_half_fov / pass->height_px);
    float opacity = minf(sprite->opacity, 1) * clearness_at(pass, sprite->position) *
                    sprite->radius_m / radius_m;
    if (opacity < FAINTEST)
        return;
    Vec2 trail = {vec3_dot(sprite->trail, lens->right), vec3_dot(sprite->trail, lens->up)};
    Vec2 way = vec2_length(trail) > 0 ? vec2_normalize(trail) : vec2_from_angle(sprite->turn);
    Vec3 along = vec3_add_scaled(vec3_scale(lens->right, way.x), lens->up, way.y);
    Vec3 across = vec3_add_scaled(vec3_scale(lens->right, -way.y), lens->up, way.x);
    Vec3 color = sprite->color;
    if (!sprite->gives_light)
        color = lit_color(color, vec3_add_scaled(open_air_light(pass),
                                                 lamps_light_at(pass, sprite->position), 0.5f));
    /* Brought toward the eye, a puff is not cut off by the road that it sits on. */
    float nearer = minf(0.6f * sprite->radius_m / sprite->depth_m, 0.5f);
    radius_m *= 1 - nearer;
    sprite_add_quad(&pass->device->flat, vec3_lerp(sprite->position, lens->eye, nearer),
                    vec3_scale(across, radius_m),
                    vec3_add_scaled(vec3_scale(along, radius_m), sprite->trail, 0.5f), sprite->cell,
                    rgba_from(vec3_scale(color, opacity), sprite->gives_light ? 0 : opacity));
}

static void add_halo(const Pass *pass, const Lamp *lamp) {
    Sprite halo = {.position = lamp->position,
                   .cell = SPRITE_GLOW,
                   .color = lamp->values.color,
                   .gives_light = true};
    halo.depth_m = vec3_dot(vec3_sub(lamp->position, pass->lens.eye), pass->lens.forward);
    if (halo.depth_m < 0.5f || lamp->values.halo_m <= 0)
        return;
    /* Glare is made in the eye, so it shrinks more slowly than the lamp does. */
    halo.radius_m = lamp->values.halo_m * (1 + halo.depth_m * pass->lens.tan_half_fov / 150);
    if (!lens_sees_ball(&pass->lens, halo.position, 1.5f * halo.radius_m))
        return;
    halo.opacity = glare(pass, lamp) * smoothstepf(0.9f, 0.45f, apparent_size(pass, &halo));
    add_sprite(pass, &halo);
}

static void add_particles(const Pass *pass) {
    Stage *stage = pass->stage;
    Sprites *sprites = &stage->chosen;
    sprites->count = 0;
    for (int i = 0; i < stage->sprites.count; i++)
        *ARRAY_PUSH(*sprites) = stage->sprites.items[i];
    particles_add_ambient(pass, sprites);
    thin_sprites(pass, sprites, keep_visible(pass, sprites));

    Ranking *order = &stage->sprite_order;
    order->ranks.count = 0;
    for (int i = 0; i < sprites->count; i++)
        if (sprites->items[i].opacity >= FAINTEST)
            *ARRAY_PUSH(order->ranks) = (Rank){rank_key(sprites->items[i].depth_m) >> 8, i};
    ranking_sort(order);
    for (int i = order->ranks.count - 1; i >= 0; i--)
        add_sprite(pass, &sprites->items[order->ranks.items[i].index]);
}

void sprites_draw_airborne(const Pass *pass) {
    if (pass->graphics.particles == SWITCH_ON)
        add_particles(pass);
    each_lamp(pass, add_halo);
    draw_sprites(pass);
}
