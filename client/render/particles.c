#include "client/render/particles.h"

#include "client/render/sprites.h"
#include "common/base/random.h"

enum { MAX_PARTICLES = 30000, RAIN_DROPS = 1100 };

#define STREAK_S 0.025f /* a streak is the way that it went in this time */

static const Emitter effects[EFFECT_COUNT] = {
    [EFFECT_FLAME] = {.look = PARTICLE_GLOW,
                      .rate_hz = 260,
                      .life_s = 0.11f,
                      .speed_mps = 10,
                      .spread_deg = 4,
                      .inherit = 1,
                      .drag = 0.01f,
                      .size_m = {0.46f, 0.2f},
                      .opacity = {1, 0.3f},
                      .birth_color = {0.35f, 0.6f, 1},
                      .death_color = {1, 0.4f, 0.1f}},
    [EFFECT_SMOKE] = {.look = PARTICLE_PUFF,
                      .rate_hz = 34,
                      .life_s = 1.9f,
                      .speed_mps = 1.4f,
                      .spread_deg = 70,
                      .radius_m = 0.12f,
                      .inherit = 0.45f,
                      .force = {0, 0, 0.9f},
                      .drag = 2,
                      .size_m = {0.7f, 3.6f},
                      .opacity = {0.5f, 0},
                      .fade_in = 0.03f,
                      .birth_color = {0.93f, 0.93f, 0.95f},
                      .death_color = {0.8f, 0.82f, 0.86f}},
    [EFFECT_DUST] = {.look = PARTICLE_PUFF,
                     .rate_hz = 26,
                     .life_s = 1.6f,
                     .speed_mps = 2.2f,
                     .spread_deg = 50,
                     .radius_m = 0.15f,
                     .inherit = 0.4f,
                     .force = {0, 0, -0.2f},
                     .drag = 1.8f,
                     .size_m = {0.7f, 3.4f},
                     .opacity = {0.5f, 0},
                     .fade_in = 0.03f,
                     .birth_color = {0.74f, 0.63f, 0.47f},
                     .death_color = {0.82f, 0.75f, 0.62f}},
    [EFFECT_SPARKS] = {.look = PARTICLE_SPARK,
                       .rate_hz = 420,
                       .life_s = 0.55f,
                       .speed_mps = 6,
                       .spread_deg = 65,
                       .radius_m = 0.1f,
                       .inherit = 0.7f,
                       .force = {0, 0, -GRAVITY},
                       .drag = 1.5f,
                       .size_m = {0.05f, 0.025f},
                       .opacity = {1, 0.5f},
                       .birth_color = {1, 0.92f, 0.6f},
                       .death_color = {1, 0.3f, 0.05f}},
    [EFFECT_SPRAY] = {.look = PARTICLE_PUFF,
                      .rate_hz = 40,
                      .life_s = 0.75f,
                      .speed_mps = 2.4f,
                      .spread_deg = 35,
                      .radius_m = 0.1f,
                      .inherit = 0.8f,
                      .force = {0, 0, -1},
                      .drag = 1.6f,
                      .size_m = {0.45f, 2.6f},
                      .opacity = {0.22f, 0},
                      .fade_in = 0.04f,
                      .birth_color = {0.9f, 0.93f, 1},
                      .death_color = {0.85f, 0.89f, 0.96f}},
};

const Emitter *particles_effect(ParticleEffect effect) {
    return &effects[effect];
}

void particles_free(Particles *particles) {
    free(particles->born.items);
    *particles = (Particles){0};
}

/* Evenly over the directions within an angle of `axis`. */
static Vec3 random_direction(Random *random, Vec3 axis, float spread_deg) {
    float height = random_between(random, cosf(spread_deg * DEGREE), 1);
    Vec2 round = vec2_from_angle(random_between(random, -PI, PI));
    round = vec2_scale(round, sqrtf(maxf(1 - height * height, 0)));
    Vec3 side =
        vec3_normalize(vec3_cross(axis, fabsf(axis.z) < 0.9f ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0}));
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(axis, height), side, round.x),
                           vec3_cross(axis, side), round.y);
}

/* A source has a slot for a particle at each multiple of its period, and the slot's number seeds
 * the particle. So how the time is cut into emissions makes no difference. */
static bool give_birth(const Emission *emission, int64_t slot, Particle *particle) {
    const Emitter *emitter = emission->emitter;
    Random random = {hash_bytes(HASH_START ^ emission->seed, &slot, sizeof slot)};
    float share = sqrtf(maxf(emission->strength, 0));
    if (random_between(&random, 0, 1) >= share)
        return false;
    *particle = (Particle){emitter, (double)slot / emitter->rate_hz, .strength = share};
    particle->life_s = emitter->life_s * random_between(&random, 0.65f, 1);
    particle->rank = random_between(&random, 0, 1);
    particle->spin = random_between(&random, -1, 1);
    Vec3 scatter = random_direction(&random, (Vec3){0, 0, 1}, 180);
    Vec3 source = vec3_add_scaled(emission->position, emission->velocity,
                                  (float)(particle->birth_s - emission->time_s));
    particle->position =
        vec3_add_scaled(source, scatter, emitter->radius_m * random_between(&random, 0, 1));
    Vec3 way = random_direction(&random, emission->direction, emitter->spread_deg);
    particle->velocity = vec3_add_scaled(vec3_scale(emission->velocity, emitter->inherit), way,
                                         emitter->speed_mps * random_between(&random, 0.6f, 1));
    particle->tint = vec3_length(emission->tint) > 0 ? emission->tint : (Vec3){1, 1, 1};
    return true;
}

/* The first slot at or after a time, leaning a little late so that rounding cannot count a slot
 * at the boundary of two emissions in both. */
static int64_t slot_from(const Emitter *emitter, double time_s) {
    return (int64_t)ceil(time_s * emitter->rate_hz - 1e-3);
}

void particles_emit(Particles *particles, const Emission *emission) {
    int64_t end = slot_from(emission->emitter, emission->time_s + emission->duration_s);
    for (int64_t slot = slot_from(emission->emitter, emission->time_s); slot < end; slot++) {
        Particle particle;
        if (particles->born.count >= MAX_PARTICLES || !give_birth(emission, slot, &particle))
            continue;
        double death_s = particle.birth_s + particle.life_s;
        if (particles->born.count == 0 || death_s > particles->last_death_s)
            particles->last_death_s = death_s;
        *ARRAY_PUSH(particles->born) = particle;
    }
}

/* With drag k and force f, v' = f - k v: the velocity decays toward f / k. */
static void add_particle(Sprites *sprites, const Particle *particle, double time_s) {
    static const SpriteCell cells[] = {SPRITE_PUFF, SPRITE_PUFF, SPRITE_DISC, SPRITE_DISC};
    const Emitter *emitter = particle->emitter;
    float age_s = (float)(time_s - particle->birth_s), age = age_s / particle->life_s;
    if (age < 0 || age >= 1)
        return;
    Vec3 final = vec3_scale(emitter->force, 1 / emitter->drag);
    Vec3 excess = vec3_sub(particle->velocity, final);
    float lost = -expm1f(-emitter->drag * age_s), grown = age * (2 - age);
    Vec3 position = vec3_add_scaled(vec3_add_scaled(particle->position, final, age_s), excess,
                                    lost / emitter->drag);
    float appeared = emitter->fade_in > 0 ? minf(age / emitter->fade_in, 1) : 1;
    *ARRAY_PUSH(*sprites) =
        (Sprite){.position = position,
                 .trail = vec3_scale(vec3_add_scaled(final, excess, 1 - lost),
                                     emitter->look >= PARTICLE_SPARK ? STREAK_S : 0),
                 .radius_m = lerpf(emitter->size_m.x, emitter->size_m.y, grown) / 2,
                 .turn = particle->spin * (20 + age_s),
                 .cell = cells[emitter->look],
                 .color = vec3_mul(vec3_lerp(emitter->birth_color, emitter->death_color, age),
                                   particle->tint),
                 .opacity = lerpf(emitter->opacity.x, emitter->opacity.y, grown) * appeared *
                            particle->strength,
                 .gives_light = emitter->look == PARTICLE_GLOW || emitter->look == PARTICLE_SPARK,
                 .rank = particle->rank};
}

void particles_draw(const Particles *particles, Stage *stage, double time_s, Vec3 centre,
                    float reach_m) {
    if (time_s >= particles->last_death_s)
        return;
    for (int i = 0; i < particles->born.count && stage->sprites.count < MAX_PARTICLES; i++)
        if (vec3_distance(particles->born.items[i].position, centre) < reach_m)
            add_particle(&stage->sprites, &particles->born.items[i], time_s);
}

static float wrap_about(float value, float centre, float size) {
    return value - size * floorf((value - centre) / size + 0.5f);
}

/* The drops fill a box that repeats through the world, and the copy in front of the eye is drawn.
 */
static void add_rain(const Pass *pass, Sprites *sprites) {
    const Vec3 fall = {1.2f, 0.6f, -11}, size = {22, 22, 11};
    Vec3 centre = vec3_add_scaled(pass->lens.eye, pass->lens.forward, 9);
    Vec3 fallen = vec3_scale(fall, pass->uniforms.time_s);
    Vec3 trail = vec3_scale(vec3_add_scaled(fall, pass->velocity, -0.5f), 1.6f * STREAK_S);
    Random random = {9};
    for (int i = 0; i < RAIN_DROPS * minf(pass->graphics.detail, 1); i++) {
        Vec3 drop;
        drop.x = wrap_about(random_between(&random, 0, size.x) + fallen.x, centre.x, size.x);
        drop.y = wrap_about(random_between(&random, 0, size.y) + fallen.y, centre.y, size.y);
        drop.z = wrap_about(random_between(&random, 0, size.z) + fallen.z, centre.z, size.z);
        if (vec3_distance(drop, pass->lens.eye) > 2.2f) /* none falls inside a car */
            *ARRAY_PUSH(*sprites) = (Sprite){.position = drop,
                                             .trail = trail,
                                             .radius_m = 0.009f,
                                             .cell = SPRITE_DISC,
                                             .color = {0.9f, 0.94f, 1},
                                             .opacity = 0.42f};
    }
}

void particles_add_ambient(const Pass *pass, Sprites *sprites) {
    const Stage *stage = pass->stage;
    if (stage->wet && pass->has_backdrop)
        add_rain(pass, sprites);
    for (int i = 0; i < stage->emitters.count; i++) {
        const PlacedEmitter *placed = &stage->emitters.items[i];
        const Emitter *emitter = &placed->values;
        if (vec3_distance(placed->position, pass->lens.eye) > 600 * pass->gather.reach)
            continue;
        Emission emission = {emitter, .position = placed->position, .direction = placed->direction,
                             .strength = 1, .seed = (uint64_t)i};
        int64_t first = slot_from(emitter, stage->time_s - emitter->life_s);
        for (int64_t slot = slot_from(emitter, stage->time_s) - 1;
             slot >= first && sprites->count < MAX_PARTICLES; slot--) {
            Particle particle;
            if (give_birth(&emission, slot, &particle))
                add_particle(sprites, &particle, stage->time_s);
        }
    }
}
