/* Tells the edits that would change a race from those that only change how it looks. */
#pragma once

#include "common/scene/scene.h"

/* A hash of all that the simulation takes from a scene: its track, landmarks, collision shapes and
 * car. It is quick, for it builds nothing. */
uint64_t physics_fingerprint(const Scene *scene);
