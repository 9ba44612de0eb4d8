/* The track entities of a scene. */
#pragma once

#include "common/scene/group.h"

/* Ends with NULL. */
extern const EntityType *const track_types[];
