/* Particles from things that move. Each one's path is a formula of its age, so they can be drawn at
 * any time, forwards or backwards, and the same emissions always give the same picture. Rain, and
 * a scene's own emitters, belong to the stage. */
#pragma once

#include "client/render/stage.h"

typedef enum {
    EFFECT_FLAME,
    EFFECT_SMOKE,
    EFFECT_DUST,
    EFFECT_SPARKS,
    EFFECT_SPRAY,
    EFFECT_COUNT,
} ParticleEffect;

/* The emitters that cars use. */
const Emitter *particles_effect(ParticleEffect effect);

typedef struct {
    const Emitter *emitter;
    double birth_s;
    float life_s, strength, rank, spin;
    Vec3 position, velocity, tint; /* at birth */
} Particle;

/* All zero is empty. */
typedef struct {
    ARRAY(Particle) born;
    double last_death_s;
} Particles;

void particles_free(Particles *particles);

/* A source over a short time, such as a tick. */
typedef struct {
    const Emitter *emitter; /* must outlive its particles */
    double time_s;          /* the start */
    float duration_s;
    Vec3 position, velocity; /* at the start */
    Vec3 direction;          /* of length 1 */
    float strength;          /* 0 to 1: scales the particles' number and opacity */
    Vec3 tint;               /* multiplies their colour; all zero is white */
    uint64_t seed;           /* the same for one source, and different for each */
} Emission;

void particles_emit(Particles *particles, const Emission *emission);

/* Gives the stage those that are alive at a time, and were born within `reach_m` of `centre`. */
void particles_draw(const Particles *particles, Stage *stage, double time_s, Vec3 centre,
                    float reach_m);
