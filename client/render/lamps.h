/* Chooses which of a stage's lights shine in a view. Any number may exist; shaders take a few. */
#pragma once

#include "client/render/pass.h"

/* Puts those nearest the focus into the pass and its uniforms. One that is about to lose its place
 * is dimmed first, so that none goes out at once. */
void lamps_choose(Pass *pass);

/* Whether it belongs in the light map. */
bool lamp_is_baked(const Stage *stage, const Lamp *lamp);
/* All that it can light. */
Bounds lamp_bounds(const Lamp *lamp);
bool lamp_reaches(const Lamp *lamp, Bounds bounds);
LampUniforms lamp_uniforms(const Lamp *lamp);
/* The light that the pass's lamps give to a point in the air. */
Vec3 lamps_light_at(const Pass *pass, Vec3 point);
